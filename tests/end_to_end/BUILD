load("//tests:tests.bzl", "unit_tests")

unit_tests(
    data = ["//tools/cli:wildzero"],
    deps = [
        "//selfplay/arena",
        "//trainer/store",
    ],
)
