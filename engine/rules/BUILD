load("//tools/bazel:copts.bzl", "HOT_COPTS")

package(default_visibility = ["//:above_engine"])

COMPILER = [
    "compiler",
    "inheritance",
    "magic_compiler",
    "side_compiler",
    "traits",
]

LONG_STEPS = [
    "betza_writer",
    "long_steps",
]

# Positions and moves under compiled rules.
cc_library(
    name = "rules",
    srcs = glob(
        ["*.cc"],
        exclude = [name + ".cc" for name in COMPILER + LONG_STEPS],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = [name + ".h" for name in COMPILER + LONG_STEPS],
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
    implementation_deps = [":long_steps"],
    deps = [
        ":rules",
        "//engine/util",
        "//proto:variant",
        "@deps//:abseil",
    ],
)

cc_library(
    name = "long_steps",
    srcs = [name + ".cc" for name in LONG_STEPS],
    hdrs = [name + ".h" for name in LONG_STEPS],
    deps = [
        ":rules",
        "//engine/board",
        "//engine/util",
        "//proto:variant",
        "@deps//:abseil",
    ],
)
