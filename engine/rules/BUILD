load("//tools/bazel:copts.bzl", "HOT_COPTS")

package(default_visibility = ["//:above_engine"])

COMPILER = [
    "compiler",
    "inheritance",
    "magic_compiler",
    "side_compiler",
    "traits",
]

# Positions and moves under compiled rules.
cc_library(
    name = "rules",
    srcs = glob(
        ["*.cc"],
        exclude = [name + ".cc" for name in COMPILER],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = [name + ".h" for name in COMPILER],
    ),
    copts = HOT_COPTS,
    deps = [
        "//engine/board",
        "//engine/util",
        "@deps//:abseil",
    ],
)

# From a variant file to those rules.
cc_library(
    name = "compiler",
    srcs = [name + ".cc" for name in COMPILER],
    hdrs = [name + ".h" for name in COMPILER],
    deps = [
        ":rules",
        "//engine/util",
        "//proto:variant",
        "@deps//:abseil",
    ],
)
