load("//tests:tests.bzl", "unit_tests")
load(":deps.bzl", "forbidden_deps_test")

unit_tests(deps = [
    "//engine/arena",
    "//engine/messages",
    "//engine/nn",
    "//engine/notation",
    "//engine/util",
    "//engine/variants",
    "//engine/variants/import",
    "//tools/bench",
    "//tools/engine:serve",
    "//tools/lab",
    "//tools/util:json_text",
    "//tools/web",
    "//tools/words",
    "//trainer/coordinator",
    "@deps//:abseil",
    "@deps//:json",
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
