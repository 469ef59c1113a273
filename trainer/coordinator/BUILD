package(default_visibility = ["//:above_trainer"])

cc_library(
    name = "coordinator",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//configs:preset_files",
        "//engine/game",
        "//engine/net",
        "//engine/rules:compiler",
        "//engine/search",
        "//engine/util",
        "//proto:run",
        "//selfplay:disk_errors",
        "//selfplay/arena",
        "//selfplay/rpc",
        "//trainer/store",
        "@deps//:abseil",
    ],
)
