load("//tests:tests.bzl", "unit_tests")
load(":deps.bzl", "forbidden_deps_test")

unit_tests(deps = [
    "//tools/bench",
    "//tools/import",
    "//tools/lab",
    "//tools/web",
    "//trainer/coordinator",
])

forbidden_deps_test(
    name = "engine_deps_test",
    forbidden = [
        "@deps//:grpc",
        "@deps//:sqlite",
        "@deps//:torch",
    ],
    target = "//tools/engine:wildzero-engine",
)
