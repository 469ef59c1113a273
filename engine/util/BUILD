load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("engine/util"))

cc_library(
    name = "util",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "@deps//:abseil",
        "@deps//:openssl",
        "@deps//:zstd",
    ],
)
