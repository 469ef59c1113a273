load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("selfplay"))

cc_library(
    name = "games",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/game",
        "//engine/nn",
        "//engine/nn:evaluator",
        "//engine/notation",
        "//engine/player",
        "//engine/search",
        "//engine/util",
        "//engine/variants",
        "//proto:config",
        "//proto:game",
        "@deps//:abseil",
    ],
    alwayslink = True,
)
