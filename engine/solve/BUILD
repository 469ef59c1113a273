load("//tools/bazel:copts.bzl", "HOT_COPTS")
load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("engine/solve"))

cc_library(
    name = "solve",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    copts = HOT_COPTS,
    deps = [
        "//engine/game",
        "//engine/rules",
        "//engine/util",
        "@deps//:abseil",
    ],
)
