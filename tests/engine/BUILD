load("//tests:tests.bzl", "unit_tests")

unit_tests(
    data = [
        "//configs:nets",
        "//samples",
    ],
    optimised = ["second_generator_test.cc"],
    deps = [
        "//engine/game",
        "//engine/messages",
        "//engine/nn",
        "//engine/nn/features",
        "//engine/notation",
        "//engine/player",
        "//engine/protocol",
        "//engine/rules",
        "//engine/search",
        "//engine/solve",
        "//engine/util",
        "//engine/variants",
        "//selfplay/games",
        "@deps//:abseil",
        "@deps//:highway",
    ],
)
