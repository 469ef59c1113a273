package(default_visibility = ["//:above_selfplay"])

cc_library(
    name = "arena",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/game",
        "//engine/net",
        "//engine/notation",
        "//engine/protocol",
        "//engine/search",
        "//engine/util",
        "//proto:config",
        "//proto:lab",
        "//proto:run",
        "@deps//:abseil",
    ],
)
