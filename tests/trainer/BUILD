load("//tests:tests.bzl", "unit_tests")

cc_library(
    name = "examples",
    testonly = True,
    hdrs = ["examples.h"],
    deps = [
        "//engine/nn",
        "//selfplay/games",
        "//tests/support",
    ],
)

unit_tests(deps = [
    ":examples",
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
