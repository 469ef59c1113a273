load("//tools/bazel:copts.bzl", "HOT_COPTS")
load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("engine/search"))

cc_library(
    name = "search",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    copts = HOT_COPTS,
    deps = [
        "//engine/game",
        "//engine/nn:evaluator",
        "//engine/notation",
        "//engine/rules",
        "//engine/util",
        "@deps//:abseil",
    ],
)
