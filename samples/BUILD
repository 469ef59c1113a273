filegroup(
    name = "samples",
    srcs = glob(["*.bpgn"]),
    visibility = ["//tests:__subpackages__"],
)
