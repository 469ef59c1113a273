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
        "//trainer/learner",
        "//trainer/learner:samples",
        "//trainer/store",
        "@deps//:abseil",
        "@deps//:zip",
    ],
)
