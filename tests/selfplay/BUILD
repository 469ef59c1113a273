load("//tests:tests.bzl", "unit_tests")

unit_tests(deps = [
    "//engine/arena",
    "//engine/util",
])
