load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("engine/arena"))

cc_library(
    name = "arena",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/messages",
        "//engine/nn",
        "//engine/notation",
        "//engine/player",
        "//engine/protocol",
        "//engine/util",
        "//engine/variants",
        "//proto:config",
        "//proto:lab",
        "//proto:run",
        "//proto:variant",
        "@deps//:abseil",
    ],
)
