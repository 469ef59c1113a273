load("//tests:tests.bzl", "unit_tests")

cc_library(
    name = "program_fixture",
    testonly = True,
    hdrs = [
        "program_fixture.h",
        "script_fixture.h",
    ],
    deps = [
        "//engine/arena",
        "//engine/util",
        "//tests/support",
        "//trainer/store",
        "@deps//:abseil",
    ],
)

unit_tests(
    data = [
        "//:environment.yml",
        "//:wildzero",
        "//configs:nets",
        "//tools/bazel:run",
        "//tools/bazel:setup.sh",
        "//tools/cli:wildzero",
        "//tools/engine:wildzero-engine",
    ],
    deps = [
        ":program_fixture",
        "//engine/nn",
        "//engine/util",
        "@deps//:abseil",
    ],
)
