load("//tools/bazel:copts.bzl", "HOT_COPTS")
load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("engine/search"))

# Kept apart, so that tuning it changes nothing for the search's users.
cc_library(
    name = "doubt",
    hdrs = ["alpha_beta/doubt.h"],
    visibility = ["//visibility:private"],
)

cc_library(
    name = "search",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(
        ["**/*.h"],
        exclude = ["alpha_beta/doubt.h"],
    ),
    copts = HOT_COPTS,
    implementation_deps = [":doubt"],
    deps = [
        "//engine/game",
        "//engine/nn:evaluator",
        "//engine/notation",
        "//engine/rules",
        "//engine/util",
        "@deps//:abseil",
    ],
)
