load("//tools/bazel:embed.bzl", "embedded_files")

filegroup(
    name = "nets",
    srcs = glob([
        "nets/*.wznet",
        "nets/*.wzrace",
    ]),
    visibility = ["//tests:__subpackages__"],
)

embedded_files(
    name = "variant_files",
    srcs = glob(["variants/*.textproto"]),
    array = "kVariantFiles",
    visibility = ["//engine/variants:__pkg__"],
)

embedded_files(
    name = "preset_files",
    srcs = glob(["presets/*.textproto"]),
    array = "kPresetFiles",
    visibility = ["//trainer/coordinator:__pkg__"],
)

embedded_files(
    name = "study_files",
    srcs = glob(["studies/*.txt"]),
    array = "kStudyFiles",
    visibility = ["//tools/cli:__pkg__"],
)
