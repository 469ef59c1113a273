load("//tools/bazel:copts.bzl", "HOT_COPTS")
load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("engine/game"))

cc_library(
    name = "game",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    copts = HOT_COPTS,
    deps = [
        "//engine/rules",
        "//engine/util",
        "@deps//:abseil",
    ],
)
