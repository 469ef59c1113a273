package(default_visibility = ["//:above_selfplay"])

cc_library(
    name = "disk_errors",
    hdrs = ["disk_errors.h"],
    deps = ["@deps//:abseil"],
)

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
        exclude = [
            "disk_errors.h",
            "self_play.h",
        ],
    ),
    deps = [
        ":disk_errors",
        ":self_play",
        "//engine/net",
        "//engine/util",
        "//proto:services",
        "//selfplay/arena",
        "//selfplay/rpc",
        "@deps//:abseil",
    ],
)
