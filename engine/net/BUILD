load("//tools/bazel:copts.bzl", "HOT_COPTS", "SIMD_COPTS")

package(default_visibility = ["//:above_engine"])

cc_library(
    name = "features",
    srcs = [
        "feature_set.cc",
        "pressure.cc",
    ],
    hdrs = [
        "encoder.h",
        "feature_set.h",
        "pressure.h",
    ],
    copts = HOT_COPTS,
    deps = [
        "//engine/rules",
        "@deps//:abseil",
    ],
)

cc_library(
    name = "weights",
    srcs = ["float_weights.cc"],
    hdrs = ["float_weights.h"],
    copts = HOT_COPTS,
    deps = [
        ":features",
        "//engine/util",
        "//proto:net",
        "@deps//:abseil",
    ],
)

cc_library(
    name = "kernels",
    srcs = ["kernels.cc"],
    hdrs = ["kernels.h"],
    copts = SIMD_COPTS,
    deps = [
        ":features",
        ":weights",
        "@deps//:highway",
    ],
)

cc_library(
    name = "net",
    srcs = [
        "net.cc",
        "sparse_evaluator.cc",
    ],
    hdrs = [
        "evaluator.h",
        "net.h",
        "sparse_evaluator.h",
    ],
    copts = HOT_COPTS,
    deps = [
        ":features",
        ":kernels",
        ":weights",
        "//engine/game",
        "//engine/util",
        "//proto:net",
        "@deps//:abseil",
        "@deps//:highway",
    ],
)
