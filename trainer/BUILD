load("//tools/bazel:layers.bzl", "above")

package(default_visibility = above("trainer"))

cc_library(
    name = "trainer",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//engine/nn",
        "//engine/notation",
        "//engine/util",
        "//engine/variants",
        "//proto:config",
        "//proto:services",
        "//proto/rpc",
        "//selfplay/worker",
        "//trainer/coordinator",
        "//trainer/learner",
        "//trainer/learner:samples",
        "//trainer/store",
        "@deps//:abseil",
    ],
)
