load("//tests:tests.bzl", "unit_tests")

cc_library(
    name = "program_fixture",
    testonly = True,
    hdrs = [
        "program_fixture.h",
        "script_fixture.h",
    ],
    deps = [
        "//selfplay/arena",
        "//tests/support",
        "//trainer/store",
    ],
)

unit_tests(
    data = [
        "//configs:nets",
        "//:environment.yml",
        "//:wildzero",
        "//tools/bazel:run",
        "//tools/bazel:setup.sh",
        "//tools/cli:wildzero",
        "//tools/engine:wildzero-engine",
    ],
    deps = [
        ":program_fixture",
        "//engine/version",
    ],
)
