package(default_visibility = ["//:above_tools"])

cc_library(
    name = "lab",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/game",
        "//engine/net",
        "//engine/notation",
        "//engine/rules:compiler",
        "//engine/search",
        "//engine/util",
        "//proto:lab",
        "//selfplay/arena",
        "//selfplay/rpc",
        "//trainer",
        "//trainer/coordinator",
        "//trainer/store",
        "@deps//:abseil",
    ],
)
