package(default_visibility = ["//:above_tools"])

cc_library(
    name = "export",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/game",
        "//engine/net",
        "//engine/notation",
        "//engine/util",
        "//selfplay/model",
        "//tools/json",
        "//trainer/learner",
        "//trainer/store",
        "@deps//:abseil",
        "@deps//:torch",
        "@deps//:zlib",
    ],
)
