package(default_visibility = ["//:above_engine"])

cc_library(
    name = "board",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/util",
        "@deps//:abseil",
    ],
)
