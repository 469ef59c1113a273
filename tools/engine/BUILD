package(default_visibility = ["//:above_tools"])

cc_library(
    name = "serve",
    srcs = [
        "net_finder.cc",
        "serve.cc",
    ],
    hdrs = [
        "net_finder.h",
        "serve.h",
    ],
    deps = [
        "//engine/game",
        "//engine/net",
        "//engine/protocol",
        "//engine/search",
        "//engine/util",
        "//tools/import",
        "//trainer/store",
        "@deps//:abseil",
    ],
)

# For GUIs and bots. It has no LibTorch, and so starts at once.
cc_binary(
    name = "wildzero-engine",
    srcs = ["main.cc"],
    deps = [
        ":serve",
        "//engine/version",
    ],
)
