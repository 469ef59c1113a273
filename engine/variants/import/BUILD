load("//tools/bazel:embed.bzl", "embedded_files")
load("//tools/bazel:layers.bzl", "above_but_search")

package(default_visibility = above_but_search("engine/variants"))

embedded_files(
    name = "built_in",
    srcs = ["built_in.ini"],
    array = "kBuiltIn",
)

cc_library(
    name = "import",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        ":built_in",
        "//engine/board",
        "//engine/game",
        "//engine/messages",
        "//engine/notation",
        "//engine/rules",
        "//engine/util",
        "//engine/variants",
        "//proto:variant",
        "@deps//:abseil",
        "@deps//:protobuf",
    ],
)
