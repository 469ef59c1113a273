load("//tools/bazel:copts.bzl", "HOT_COPTS")

package(default_visibility = ["//:above_engine"])

cc_library(
    name = "search",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    copts = HOT_COPTS,
    deps = [
        "//engine/game",
        "//engine/net",
        "//engine/rules",
        "//engine/util",
        "//proto:config",
        "@deps//:abseil",
    ],
)
