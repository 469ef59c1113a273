load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("engine/board"))

cc_library(
    name = "board",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/util",
        "@deps//:abseil",
    ],
)
