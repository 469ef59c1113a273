load("//tools/bazel:copts.bzl", "HOT_COPTS")

package(default_visibility = ["//:above_engine"])

cc_library(
    name = "game",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    copts = HOT_COPTS,
    deps = [
        "//configs:variant_files",
        "//engine/net:features",
        "//engine/notation:fen",
        "//engine/rules",
        "//engine/rules:compiler",
        "//engine/util",
        "//proto:variant",
        "@deps//:abseil",
    ],
)
