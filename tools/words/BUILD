load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("tools"))

cc_library(
    name = "words",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/game",
        "//engine/notation",
        "//engine/util",
        "//engine/variants",
        "//proto:variant",
        "@deps//:abseil",
    ],
)
