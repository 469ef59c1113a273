load("//tests:tests.bzl", "unit_tests")

unit_tests(deps = [
    "//engine/arena",
    "//engine/nn",
    "//engine/nn:kernels",
    "//engine/nn/conv",
    "//engine/nn/features",
    "//engine/util",
    "//proto:services",
    "//proto/rpc",
    "//selfplay/games",
    "//selfplay/worker",
    "//trainer",
    "//trainer/coordinator",
    "//trainer/learner",
    "//trainer/store",
    "@deps//:abseil",
    "@deps//:highway",
    "@deps//:openssl",
    "@deps//:torch",
])
