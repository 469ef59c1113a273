load("//tools/bazel:embed.bzl", "embedded_files")

package(default_visibility = ["//:above_tools"])

embedded_files(
    name = "built_in",
    srcs = ["built_in.ini"],
    array = "kBuiltIn",
)

cc_library(
    name = "import",
    srcs = glob(
        ["*.cc"],
        exclude = ["compare_rules.cc"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        ":built_in",
        "//engine/board",
        "//engine/game",
        "//engine/rules",
        "//engine/rules:compiler",
        "//engine/rules:long_steps",
        "//engine/util",
        "//proto:variant",
        "@deps//:abseil",
    ],
)

cc_binary(
    name = "compare_rules",
    srcs = ["compare_rules.cc"],
    deps = [
        ":import",
        "//engine/game",
        "//engine/notation",
        "//engine/util",
        "//selfplay/arena",
        "@deps//:abseil",
    ],
)
