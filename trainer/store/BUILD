package(default_visibility = ["//:above_trainer"])

cc_library(
    name = "store",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/game",
        "//engine/net",
        "//engine/rules:compiler",
        "//engine/util",
        "//proto:config",
        "//proto:events",
        "//proto:game",
        "//proto:run",
        "//proto:services",
        "@deps//:abseil",
        "@deps//:sqlite",
        "@deps//:zstd",
    ],
)
