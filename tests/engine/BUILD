load("//tests:tests.bzl", "unit_tests")

unit_tests(
    data = [
        "//configs:nets",
        "//samples",
    ],
    deps = [
        "//engine/net",
        "//engine/protocol",
        "//engine/search",
        "@deps//:highway",
    ],
)
