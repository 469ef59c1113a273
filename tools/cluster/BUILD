load("//tools/bazel:embed.bzl", "embedded_files")
load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("tools"))

embedded_files(
    name = "job_functions",
    srcs = ["job_functions.sh"],
    array = "kJobFunctions",
)

cc_library(
    name = "cluster",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        ":job_functions",
        "//engine/arena",
        "//engine/game",
        "//engine/messages",
        "//engine/nn",
        "//engine/nn/features",
        "//engine/util",
        "//proto:config",
        "//proto:variant",
        "//trainer/coordinator",
        "//trainer/store",
        "@deps//:abseil",
        "@deps//:openssl",
    ],
)
