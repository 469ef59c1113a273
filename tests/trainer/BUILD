load("//tests:tests.bzl", "unit_tests")

unit_tests(deps = [
    "//selfplay:self_play",
    "//selfplay:worker",
    "//selfplay/model",
    "//trainer",
    "//trainer/coordinator",
    "//trainer/learner",
    "//trainer/store",
    "@deps//:grpc",
    "@deps//:highway",
    "@deps//:openssl",
    "@deps//:torch",
])
