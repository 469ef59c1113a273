load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("engine/notation"))

cc_library(
    name = "notation",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/game",
        "//engine/rules",
        "//engine/util",
        "@deps//:abseil",
    ],
)
