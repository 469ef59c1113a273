package(default_visibility = ["//:above_tools"])

cc_library(
    name = "bench",
    srcs = glob(
        ["*.cc"],
        exclude = ["load.cc"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/game",
        "//engine/net",
        "//engine/util",
        "//proto:config",
        "//selfplay:self_play",
        "//trainer/learner",
        "@deps//:abseil",
    ],
)

cc_binary(
    name = "load",
    srcs = ["load.cc"],
    deps = [
        "//engine/game",
        "//engine/util",
        "//selfplay:self_play",
        "//selfplay/arena",
        "//selfplay/rpc",
        "@deps//:abseil",
    ],
)
