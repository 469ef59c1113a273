load("//tools/bazel:copts.bzl", "HOT_COPTS")

package(default_visibility = ["//:above_selfplay"])

cc_library(
    name = "model",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    copts = HOT_COPTS,
    linkopts = ["-ldl"],
    deps = [
        "//engine/game",
        "//engine/net",
        "//engine/util",
        "//proto:net",
        "@deps//:abseil",
        "@deps//:torch",
    ],
)
