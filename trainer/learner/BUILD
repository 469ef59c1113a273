load("//tools/bazel:copts.bzl", "HOT_COPTS", "SIMD_COPTS")
load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("trainer"))

cc_library(
    name = "optimizer",
    hdrs = ["optimizer.h"],
    deps = [],
)

cc_library(
    name = "row_kernels",
    srcs = ["sparse/row_kernels.cc"],
    hdrs = ["sparse/row_kernels.h"],
    copts = SIMD_COPTS,
    deps = [
        ":optimizer",
        "//engine/nn/features",
        "@deps//:highway",
    ],
)

# Reading games needs no LibTorch.
cc_library(
    name = "samples",
    srcs = ["samples.cc"],
    hdrs = [
        "position_samples.h",
        "samples.h",
    ],
    copts = HOT_COPTS,
    deps = [
        "//engine/game",
        "//engine/nn:evaluator",
        "//engine/nn/features",
        "//engine/notation",
        "//engine/util",
        "//proto:config",
        "//proto:game",
        "//selfplay/games",
        "@deps//:abseil",
    ],
)

cc_library(
    name = "learner",
    srcs = glob(
        ["**/*.cc"],
        exclude = [
            "samples.cc",
            "sparse/row_kernels.cc",
        ],
    ),
    hdrs = glob(
        ["**/*.h"],
        exclude = [
            "optimizer.h",
            "position_samples.h",
            "samples.h",
            "sparse/row_kernels.h",
        ],
    ),
    copts = HOT_COPTS,
    deps = [
        ":optimizer",
        ":row_kernels",
        ":samples",
        "//engine/board",
        "//engine/game",
        "//engine/nn",
        "//engine/nn:evaluator",
        "//engine/nn:kernels",
        "//engine/nn/conv",
        "//engine/notation",
        "//engine/util",
        "//proto:config",
        "//proto:game",
        "//proto:run",
        "//selfplay/games",
        "@deps//:abseil",
        "@deps//:highway",
        "@deps//:torch",
    ],
    alwayslink = True,
)
