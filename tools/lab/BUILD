load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("tools"))

cc_library(
    name = "lab",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    deps = [
        "//engine/arena",
        "//engine/game",
        "//engine/messages",
        "//engine/nn",
        "//engine/notation",
        "//engine/player",
        "//engine/solve",
        "//engine/util",
        "//engine/variants",
        "//proto:variant",
        "//proto/rpc",
        "//trainer",
        "//trainer/coordinator",
        "//trainer/store",
        "@deps//:abseil",
    ],
)
