load("//tools/bazel:copts.bzl", "HOT_COPTS", "SIMD_COPTS")

package(default_visibility = ["//:above_trainer"])

cc_library(
    name = "row_kernels",
    srcs = ["row_kernels.cc"],
    hdrs = ["row_kernels.h"],
    copts = SIMD_COPTS,
    deps = [
        "//engine/net:features",
        "@deps//:highway",
    ],
)

cc_library(
    name = "learner",
    srcs = glob(
        ["*.cc"],
        exclude = ["row_kernels.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["row_kernels.h"],
    ),
    copts = HOT_COPTS,
    deps = [
        ":row_kernels",
        "//engine/game",
        "//engine/net",
        "//engine/net:kernels",
        "//engine/util",
        "//proto:config",
        "//proto:game",
        "//proto:run",
        "//selfplay:self_play",
        "//selfplay/model",
        "@deps//:abseil",
        "@deps//:highway",
        "@deps//:torch",
    ],
)
