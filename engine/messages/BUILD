load("//tools/bazel:layers.bzl", "above_but_search")

package(default_visibility = above_but_search("engine/messages"))

cc_library(
    name = "messages",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/util",
        "@deps//:abseil",
        "@deps//:protobuf",
    ],
)
