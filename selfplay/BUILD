package(default_visibility = ["//:above_selfplay"])

cc_library(
    name = "self_play",
    srcs = ["self_play.cc"],
    hdrs = ["self_play.h"],
    deps = [
        "//engine/game",
        "//engine/net",
        "//engine/search",
        "//engine/util",
        "//proto:config",
        "//proto:game",
    ],
)

cc_library(
    name = "worker",
    srcs = glob(
        ["*.cc"],
        exclude = ["self_play.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["self_play.h"],
    ),
    deps = [
        ":self_play",
        "//engine/net",
        "//engine/util",
        "//proto:services",
        "//selfplay/arena",
        "//selfplay/rpc",
        "@deps//:abseil",
    ],
)
