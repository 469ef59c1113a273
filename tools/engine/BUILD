load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("tools"))

cc_library(
    name = "serve",
    srcs = glob(
        ["*.cc"],
        exclude = ["main.cc"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/arena",
        "//engine/game",
        "//engine/messages",
        "//engine/nn",
        "//engine/player",
        "//engine/protocol",
        "//engine/util",
        "//engine/variants",
        "//engine/variants/import",
        "//proto:run",
        "//trainer/store:run_record",
        "@deps//:abseil",
    ],
)

# For GUIs and bots. It has no LibTorch, gRPC or SQLite, and so starts at once.
cc_binary(
    name = "wildzero-engine",
    srcs = ["main.cc"],
    deps = [
        ":serve",
        "//engine/util",
    ],
)
