package(default_visibility = ["//:above_engine"])

cc_library(
    name = "util",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "@deps//:abseil",
        "@deps//:openssl",
        "@deps//:protobuf",
    ],
)
