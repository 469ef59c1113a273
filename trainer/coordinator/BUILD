load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("trainer"))

cc_library(
    name = "coordinator",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//configs:preset_files",
        "//engine/arena",
        "//engine/game",
        "//engine/messages",
        "//engine/nn",
        "//engine/nn:kernels",
        "//engine/nn/conv",
        "//engine/player",
        "//engine/util",
        "//engine/variants",
        "//proto:config",
        "//proto:run",
        "//proto:services",
        "//proto/rpc",
        "//selfplay/games",
        "//trainer/store",
        "@deps//:abseil",
    ],
)
