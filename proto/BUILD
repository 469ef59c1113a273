load("//tools/bazel:layers.bzl", "above_but_search")
load("//tools/bazel:proto.bzl", "proto_cc_library")

package(default_visibility = above_but_search("engine/messages"))

proto_cc_library(
    name = "variant",
    src = "variant.proto",
)

proto_cc_library(
    name = "net",
    src = "net.proto",
    deps = [":variant"],
)

proto_cc_library(
    name = "config",
    src = "config.proto",
)

proto_cc_library(
    name = "game",
    src = "game.proto",
)

proto_cc_library(
    name = "run",
    src = "run.proto",
    deps = [
        ":config",
        ":variant",
    ],
)

proto_cc_library(
    name = "services",
    src = "services.proto",
    grpc = True,
    deps = [
        ":config",
        ":game",
        ":lab",
        ":run",
        ":variant",
    ],
)

proto_cc_library(
    name = "health",
    src = "health.proto",
)

proto_cc_library(
    name = "lab",
    src = "lab.proto",
    deps = [
        ":config",
        ":game",
        ":variant",
    ],
)

proto_cc_library(
    name = "events",
    src = "events.proto",
)

proto_cc_library(
    name = "studio",
    src = "studio.proto",
    deps = [":variant"],
)
