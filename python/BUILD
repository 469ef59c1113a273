load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("python"))

# What the package adds to the engine. It knows nothing of Python.
cc_library(
    name = "games",
    srcs = glob(["games/*.cc"]),
    hdrs = glob(["games/*.h"]),
    copts = ["-O2"],
    deps = [
        "//engine/game",
        "//engine/nn/features",
        "//engine/notation",
        "//engine/player",
        "//engine/rules",
        "//engine/util",
        "//engine/variants",
        "@deps//:abseil",
    ],
)

# make_wheel builds this.
cc_binary(
    name = "_engine.so",
    srcs = glob([
        "bindings/*.cc",
        "bindings/*.h",
    ]),
    additional_linker_inputs = ["exports.lds"],
    copts = ["-fvisibility=hidden"],
    linkopts = ["-Wl,--version-script,$(location exports.lds)"],
    linkshared = True,
    tags = ["manual"],
    deps = [
        ":games",
        "//engine/arena",
        "//engine/nn",
        "//engine/nn/features",
        "//engine/notation",
        "//engine/player",
        "//engine/util",
        "//engine/variants",
        "//tools/engine:serve",
        "//trainer/learner:samples",
        "//trainer/store",
        "@deps//:abseil",
        "@nanobind",
    ],
)
