load("//tools/bazel:copts.bzl", "HOT_COPTS")
load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("engine/rules"))

cc_library(
    name = "rules",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    copts = HOT_COPTS,
    deps = [
        "//engine/board",
        "//engine/util",
        "@deps//:abseil",
    ],
)
