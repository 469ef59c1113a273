load("//tests:tests.bzl", "unit_tests")

unit_tests(deps = [
    "//selfplay:self_play",
    "//selfplay:worker",
    "//trainer",
    "//trainer/coordinator",
    "//trainer/learner",
    "//trainer/store",
    "@deps//:highway",
    "@deps//:torch",
])
