load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("tools"))

cc_library(
    name = "export",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/nn",
        "//engine/nn/features",
        "//engine/notation",
        "//engine/util",
        "//tools/util:json_text",
        "//trainer/learner",
        "//trainer/store",
        "@deps//:abseil",
        "@deps//:json",
        "@deps//:zip",
    ],
)
