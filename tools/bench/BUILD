load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("tools"))

cc_library(
    name = "bench",
    srcs = glob(
        ["*.cc"],
        exclude = [
            "compare_rules.cc",
            "load.cc",
        ],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/game",
        "//engine/nn",
        "//engine/notation",
        "//engine/util",
        "//engine/variants",
        "//proto:config",
        "//selfplay/games",
        "//trainer/learner",
        "@deps//:abseil",
    ],
)

cc_binary(
    name = "load",
    srcs = ["load.cc"],
    deps = [
        "//engine/arena",
        "//engine/util",
        "//engine/variants",
        "//proto/rpc",
        "//selfplay/games",
        "@deps//:abseil",
    ],
)

cc_binary(
    name = "compare_rules",
    srcs = ["compare_rules.cc"] + glob(["compare/*"]),
    deps = [
        "//engine/arena",
        "//engine/game",
        "//engine/notation",
        "//engine/util",
        "//engine/variants",
        "//engine/variants/import",
        "//proto:variant",
        "@deps//:abseil",
    ],
)
