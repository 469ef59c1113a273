exports_files(["tests.bzl"])
