"""Declares the tests of a directory."""

def unit_tests(name = "unit_tests", deps = [], data = [], optimised = []):
    """A cc_test for each `*_test.cc`, with the helpers and the test data.

    Args:
      name: The name of a suite of them all.
      deps: What they use beyond the rules and notation.
      data: The files that they read beyond tests/data.
      optimised: The sources that spend their time in their own code.
    """
    sources = native.glob(["*_test.cc"])
    for source in sources:
        native.cc_test(
            name = source.removesuffix(".cc"),
            srcs = [source],
            # Tests are long to compile, and most spend their time in other code.
            copts = [] if source in optimised else ["-O0", "-U_FORTIFY_SOURCE"],
            data = data + ["//tests/data"],
            deps = deps + ["//tests/support"],
        )
    native.test_suite(name = name, tests = [s.removesuffix(".cc") for s in sources])
