load("//tools/bazel:embed.bzl", "embedded_files")

package(default_visibility = ["//:above_tools"])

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
        "//engine/game",
        "//engine/net",
        "//engine/util",
        "//proto:config",
        "//selfplay/arena",
        "//trainer/coordinator",
        "//trainer/store",
        "@deps//:abseil",
        "@deps//:openssl",
    ],
)
