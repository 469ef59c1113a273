load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("tools"))

cc_library(
    name = "json_text",
    srcs = ["json_text.cc"],
    hdrs = ["json_text.h"],
    deps = [
        "@deps//:abseil",
        "@deps//:json",
    ],
)
