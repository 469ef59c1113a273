load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("proto/rpc"))

cc_library(
    name = "rpc",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/util",
        "//proto:health",
        "//proto:services",
        "@deps//:abseil",
        "@deps//:grpc",
        "@deps//:grpc_reflection",
        "@deps//:openssl",
    ],
)
