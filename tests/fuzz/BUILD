load("//tests:tests.bzl", "unit_tests")

package(default_testonly = True)

cc_library(
    name = "targets",
    srcs = ["targets.cc"],
    hdrs = ["targets.h"],
    deps = [
        "//engine/nn",
        "//engine/notation",
        "//engine/util",
        "//engine/variants",
        "//engine/variants/import",
        "@deps//:abseil",
    ],
)

# Needs --config=fuzz.
cc_binary(
    name = "fuzzer",
    srcs = ["fuzzer.cc"],
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [":targets"],
)

unit_tests(
    data = glob(["corpus/**"]),
    deps = [":targets"],
)
