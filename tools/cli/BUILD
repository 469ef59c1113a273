package(default_visibility = ["//:above_tools"])

cc_library(
    name = "cli",
    srcs = glob(
        ["*.cc"],
        exclude = ["main.cc"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//configs:study_files",
        "//engine/game",
        "//engine/net",
        "//engine/net:kernels",
        "//engine/notation",
        "//engine/notation:fen",
        "//engine/protocol",
        "//engine/search",
        "//engine/util",
        "//engine/version",
        "//selfplay:disk_errors",
        "//selfplay:worker",
        "//selfplay/arena",
        "//selfplay/model",
        "//selfplay/rpc",
        "//tools/bench",
        "//tools/cluster",
        "//tools/engine:serve",
        "//tools/export",
        "//tools/import",
        "//tools/json",
        "//tools/lab",
        "//tools/util:json_text",
        "//tools/web",
        "//tools/web:http",
        "//trainer",
        "//trainer/coordinator",
        "//trainer/store",
        "@deps//:abseil",
        "@deps//:cli11",
        "@deps//:json",
    ],
)

cc_binary(
    name = "wildzero",
    srcs = ["main.cc"],
    deps = [
        ":cli",
        "@deps//:abseil",
    ],
)
