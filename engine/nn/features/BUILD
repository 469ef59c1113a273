load("//tools/bazel:copts.bzl", "HOT_COPTS")
load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("engine/nn"))

cc_library(
    name = "features",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    copts = HOT_COPTS,
    deps = [
        "//engine/game",
        "//engine/rules",
        "//engine/util",
        "@deps//:abseil",
    ],
    alwayslink = True,
)
