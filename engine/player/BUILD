load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("engine/player"))

cc_library(
    name = "player",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    implementation_deps = ["//engine/solve"],
    deps = [
        "//engine/messages",
        "//engine/nn",
        "//engine/notation",
        "//engine/search",
        "//engine/util",
        "//proto:config",
        "@deps//:abseil",
    ],
)
