package(default_visibility = ["//:above_tools"])

cc_library(
    name = "bench",
    srcs = glob(["*.cc"]),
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
