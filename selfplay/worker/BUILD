load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("selfplay"))

cc_library(
    name = "worker",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/arena",
        "//engine/game",
        "//engine/messages",
        "//engine/nn",
        "//engine/player",
        "//engine/util",
        "//engine/variants",
        "//proto:services",
        "//proto:variant",
        "//proto/rpc",
        "//selfplay/games",
        "@deps//:abseil",
    ],
)
