package(default_visibility = ["//:above_engine"])

cc_library(
    name = "protocol",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/game",
        "//engine/net",
        "//engine/notation",
        "//engine/notation:fen",
        "//engine/search",
        "//engine/util",
        "//engine/version",
        "@deps//:abseil",
    ],
)
