load("//tests:tests.bzl", "unit_tests")

unit_tests(deps = ["//selfplay/arena"])
