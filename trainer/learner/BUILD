load("//tools/bazel:copts.bzl", "HOT_COPTS", "SIMD_COPTS")
load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("trainer"))

cc_library(
    name = "adam",
    hdrs = ["adam.h"],
    deps = [],
)

cc_library(
    name = "row_kernels",
    srcs = ["sparse/row_kernels.cc"],
    hdrs = ["sparse/row_kernels.h"],
    copts = SIMD_COPTS,
    deps = [
        ":adam",
        "//engine/nn/features",
        "@deps//:highway",
    ],
)

cc_library(
    name = "learner",
    srcs = glob(
        ["**/*.cc"],
        exclude = ["sparse/row_kernels.cc"],
    ),
    hdrs = glob(
        ["**/*.h"],
        exclude = [
            "adam.h",
            "sparse/row_kernels.h",
        ],
    ),
    copts = HOT_COPTS,
    deps = [
        ":adam",
        ":row_kernels",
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
