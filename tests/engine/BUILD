load("//tests:tests.bzl", "unit_tests")

unit_tests(deps = [
    "//engine/net",
    "//engine/protocol",
    "//engine/search",
])
