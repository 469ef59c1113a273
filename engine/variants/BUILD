load("//tools/bazel:copts.bzl", "HOT_COPTS")
load("//tools/bazel:layers.bzl", "above_but_search")

package(default_visibility = above_but_search("engine/variants"))

cc_library(
    name = "parts",
    srcs = ["fields.cc"] + glob([
        "parts/*.cc",
        "parts/*.h",
    ]),
    hdrs = [
        "fields.h",
        "rule_parts.h",
    ],
    copts = HOT_COPTS,
    deps = [
        "//engine/board",
        "//engine/messages",
        "//engine/notation",
        "//engine/rules",
        "//engine/util",
        "//proto:variant",
        "@deps//:abseil",
    ],
    alwayslink = True,
)

cc_library(
    name = "variants",
    srcs = glob(
        ["*.cc"],
        exclude = ["fields.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = [
            "fields.h",
            "rule_parts.h",
        ],
    ),
    deps = [
        ":parts",
        "//configs:variant_files",
        "//engine/board",
        "//engine/game",
        "//engine/messages",
        "//engine/notation",
        "//engine/rules",
        "//engine/util",
        "//proto:config",
        "//proto:variant",
        "@deps//:abseil",
    ],
)
