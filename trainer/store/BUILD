load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("trainer"))

cc_library(
    name = "run_record",
    srcs = ["run_record.cc"],
    hdrs = ["run_record.h"],
    deps = [
        "//engine/game",
        "//engine/messages",
        "//engine/nn",
        "//engine/util",
        "//engine/variants",
        "//proto:run",
        "@deps//:abseil",
    ],
)

cc_library(
    name = "store",
    srcs = glob(
        ["*.cc"],
        exclude = ["run_record.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["run_record.h"],
    ),
    deps = [
        ":run_record",
        "//engine/game",
        "//engine/messages",
        "//engine/nn",
        "//engine/notation",
        "//engine/util",
        "//engine/variants",
        "//proto:config",
        "//proto:events",
        "//proto:game",
        "//proto:run",
        "//proto:services",
        "@deps//:abseil",
        "@deps//:sqlite",
    ],
)
