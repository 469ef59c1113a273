package(default_visibility = ["//:above_trainer"])

cc_library(
    name = "run_record",
    srcs = ["run_record.cc"],
    hdrs = ["run_record.h"],
    deps = [
        "//engine/game",
        "//engine/net",
        "//engine/rules:compiler",
        "//engine/util",
        "//proto:run",
        "@deps//:abseil",
    ],
)

cc_library(
    name = "store",
    srcs = glob(
        ["*.cc"],
        exclude = ["run_record.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["run_record.h"],
    ),
    deps = [
        ":run_record",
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
