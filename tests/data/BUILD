filegroup(
    name = "data",
    testonly = True,
    srcs = glob(
        ["**"],
        exclude = ["BUILD"],
    ),
    visibility = ["//tests:__subpackages__"],
)
