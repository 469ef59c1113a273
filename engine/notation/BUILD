package(default_visibility = ["//:above_engine"])

cc_library(
    name = "fen",
    srcs = [
        "fen_parser.cc",
        "fen_writer.cc",
    ],
    hdrs = ["fen.h"],
    deps = [
        "//engine/rules",
        "//engine/util",
        "@deps//:abseil",
    ],
)

cc_library(
    name = "notation",
    srcs = glob(
        ["*.cc"],
        exclude = ["fen_*.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["fen.h"],
    ),
    deps = [
        ":fen",
        "//engine/game",
        "//engine/util",
        "@deps//:abseil",
    ],
)
