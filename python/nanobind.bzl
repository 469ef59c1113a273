"""Exposes the headers of Python and nanobind, from make_wheel's environment."""

_BUILD = """\
cc_library(
    name = "nanobind",
    srcs = ["nanobind/src/nb_combined.cpp"],
    hdrs = glob(["python/**/*.h", "nanobind/**/*.h"]),
    copts = ["-O2", "-fno-strict-aliasing", "-Wno-unused-parameter", "-w"],
    includes = ["python", "nanobind/include", "nanobind/ext/robin_map/include"],
    textual_hdrs = glob(["nanobind/src/*.cpp"]),
    visibility = ["//visibility:public"],
)
"""

def _ask(ctx, python, code):
    result = ctx.execute([python, "-I", "-c", code])
    if result.return_code != 0:
        fail(result.stderr)
    return result.stdout.strip()

def _nanobind_repository_impl(ctx):
    python = ctx.getenv("WILDZERO_WHEEL_PYTHON")
    if not python:
        fail("WILDZERO_WHEEL_PYTHON is not set; run `./wildzero wheel`.")
    ctx.symlink(_ask(ctx, python, "import sysconfig; print(sysconfig.get_path('include'))"), "python")
    ctx.symlink(_ask(ctx, python, "import nanobind; print(nanobind.__path__[0])"), "nanobind")
    ctx.file("BUILD", _BUILD)

nanobind_repository = repository_rule(
    implementation = _nanobind_repository_impl,
    doc = "A cc_library of nanobind, for one version of Python.",
)
