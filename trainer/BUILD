package(default_visibility = ["//:above_trainer"])

cc_library(
    name = "trainer",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/game",
        "//engine/net",
        "//engine/notation",
        "//engine/rules:compiler",
        "//engine/util",
        "//proto:services",
        "//selfplay:disk_errors",
        "//selfplay:self_play",
        "//selfplay:worker",
        "//selfplay/rpc",
        "//trainer/coordinator",
        "//trainer/learner",
        "//trainer/store",
        "@deps//:abseil",
    ],
)
