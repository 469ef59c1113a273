package(default_visibility = ["//:above_tools"])

cc_library(
    name = "serve",
    srcs = glob(
        ["*.cc"],
        exclude = ["main.cc"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/game",
        "//engine/net",
        "//engine/protocol",
        "//engine/search",
        "//engine/util",
        "//engine/version",
        "//proto:run",
        "//selfplay/arena",
        "//tools/import",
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
        "//engine/version",
    ],
)
