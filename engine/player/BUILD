load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("engine/player"))

cc_library(
    name = "player",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/messages",
        "//engine/nn",
        "//engine/search",
        "//engine/util",
        "//proto:config",
        "@deps//:abseil",
    ],
)
