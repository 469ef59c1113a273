package(default_visibility = ["//:above_engine"])

cc_library(
    name = "search",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/game",
        "//engine/net",
        "//engine/rules",
        "//engine/util",
        "//proto:config",
        "@deps//:abseil",
    ],
)
