load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("engine/protocol"))

cc_library(
    name = "protocol",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/game",
        "//engine/messages",
        "//engine/notation",
        "//engine/player",
        "//engine/search",
        "//engine/util",
        "//engine/variants",
        "//proto:variant",
        "@deps//:abseil",
    ],
)
