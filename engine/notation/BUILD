package(default_visibility = ["//:above_engine"])

cc_library(
    name = "fen",
    srcs = [
        "action_text.cc",
        "fen_parser.cc",
        "fen_writer.cc",
        "piece_text.cc",
    ],
    hdrs = [
        "action_text.h",
        "fen.h",
        "piece_text.h",
    ],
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
        exclude = [
            "action_text.cc",
            "fen_*.cc",
            "piece_text.cc",
        ],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = [
            "action_text.h",
            "fen.h",
            "piece_text.h",
        ],
    ),
    deps = [
        ":fen",
        "//engine/game",
        "//engine/util",
        "@deps//:abseil",
    ],
)
