load("//tools/bazel:embed.bzl", "embedded_files")
load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("tools"))

embedded_files(
    name = "page_files",
    srcs = glob([
        "page/*.css",
        "page/*.html",
        "page/*.js",
        "page/*.svg",
    ]),
    array = "kPageFiles",
)

cc_library(
    name = "http",
    srcs = ["http.cc"],
    hdrs = ["http.h"],
    deps = [
        "//engine/util",
        "//proto/rpc",
        "@deps//:abseil",
        "@deps//:httplib",
    ],
)

cc_library(
    name = "page",
    srcs = ["page.cc"],
    hdrs = ["page.h"],
    deps = [
        ":http",
        ":page_files",
    ],
)

cc_library(
    name = "web",
    srcs = glob(
        ["*.cc"],
        exclude = [
            "http.cc",
            "page.cc",
        ],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = [
            "http.h",
            "page.h",
        ],
    ),
    deps = [
        ":http",
        ":page",
        "//engine/arena",
        "//engine/game",
        "//engine/messages",
        "//engine/notation",
        "//engine/player",
        "//engine/rules",
        "//engine/util",
        "//engine/variants",
        "//engine/variants/import",
        "//proto:services",
        "//proto:studio",
        "//proto:variant",
        "//proto/rpc",
        "//tools/engine:serve",
        "//tools/util:json_text",
        "//tools/words",
        "//trainer/coordinator",
        "//trainer/learner",
        "//trainer/store",
        "@deps//:abseil",
        "@deps//:json",
        "@deps//:protobuf",
    ],
)
