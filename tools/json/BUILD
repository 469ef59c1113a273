package(default_visibility = ["//:above_tools"])

cc_library(
    name = "json",
    srcs = ["json.cc"],
    hdrs = ["json.h"],
    deps = ["@deps//:abseil"],
)
