load("//tools/bazel:copts.bzl", "HOT_COPTS", "SIMD_COPTS")
load("//tools/bazel:layers.bzl", "above", "above_but_search")

package(default_visibility = above_but_search("engine/nn"))

# All that search knows of a net.
cc_library(
    name = "evaluator",
    hdrs = ["evaluator.h"],
    visibility = above("engine/nn"),
    deps = ["//engine/nn/features"],
)

cc_library(
    name = "kernels",
    srcs = ["sparse/kernels.cc"],
    hdrs = ["sparse/kernels.h"],
    copts = SIMD_COPTS,
    deps = [
        ":architecture",
        "//engine/board",
        "//engine/nn/features",
        "@deps//:highway",
    ],
)

cc_library(
    name = "architecture",
    hdrs = ["architecture.h"],
    deps = [
        ":evaluator",
        "//engine/util",
        "@deps//:abseil",
    ],
)

# Net files, and each architecture whose folder has no BUILD file of its own.
cc_library(
    name = "nn",
    srcs = glob(
        ["**/*.cc"],
        exclude = ["sparse/kernels.cc"],
    ),
    hdrs = glob(
        ["**/*.h"],
        exclude = [
            "architecture.h",
            "evaluator.h",
            "sparse/kernels.h",
        ],
    ),
    copts = HOT_COPTS,
    deps = [
        ":architecture",
        ":kernels",
        "//engine/game",
        "//engine/nn/features",
        "//engine/util",
        "//engine/variants",
        "//proto:config",
        "//proto:net",
        "@deps//:abseil",
        "@deps//:highway",
        "@deps//:json",
    ],
    alwayslink = True,
)
