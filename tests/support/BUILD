package(
    default_testonly = True,
    default_visibility = ["//tests:__subpackages__"],
)

cc_library(
    name = "support",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/nn/features",
        "//engine/notation",
        "//engine/rules",
        "//engine/util",
        "//engine/variants",
        "@deps//:abseil",
        "@deps//:gtest_main",
    ],
)
