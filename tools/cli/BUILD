load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("tools"))

cc_library(
    name = "cli",
    srcs = glob(
        ["*.cc"],
        exclude = ["main.cc"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//configs:study_files",
        "//engine/arena",
        "//engine/game",
        "//engine/messages",
        "//engine/nn",
        "//engine/nn:kernels",
        "//engine/nn/conv",
        "//engine/notation",
        "//engine/player",
        "//engine/solve",
        "//engine/util",
        "//engine/variants",
        "//engine/variants/import",
        "//proto:run",
        "//proto:services",
        "//proto:variant",
        "//proto/rpc",
        "//selfplay/worker",
        "//tools/bench",
        "//tools/cluster",
        "//tools/engine:serve",
        "//tools/export",
        "//tools/lab",
        "//tools/util:json_text",
        "//tools/web",
        "//tools/words",
        "//trainer",
        "//trainer/coordinator",
        "//trainer/store",
        "//trainer/store:run_record",
        "@deps//:abseil",
        "@deps//:cli11",
        "@deps//:json",
    ],
)

cc_binary(
    name = "wildzero",
    srcs = ["main.cc"],
    deps = [
        ":cli",
        "@deps//:abseil",
    ],
)
