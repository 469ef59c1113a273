package(default_visibility = ["//:above_engine"])

cc_library(
    name = "version",
    hdrs = ["version.h"],
)
