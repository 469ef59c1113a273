load("//tests:tests.bzl", "unit_tests")

unit_tests(deps = [
    "//tools/bench",
    "//tools/import",
    "//tools/lab",
    "//tools/web",
    "//trainer/coordinator",
])
