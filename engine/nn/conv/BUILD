load("//tools/bazel:copts.bzl", "HOT_COPTS")
load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("selfplay"))

# It needs LibTorch, which the rest of the engine does without.
cc_library(
    name = "conv",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    copts = HOT_COPTS,
    linkopts = ["-ldl"],
    deps = [
        "//engine/nn",
        "//engine/nn:architecture",
        "//engine/nn:evaluator",
        "//engine/nn/features",
        "//engine/util",
        "//proto:net",
        "@deps//:abseil",
        "@deps//:torch",
    ],
    alwayslink = True,
)
