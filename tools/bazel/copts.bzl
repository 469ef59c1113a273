"""Compiler options for the code that most time is spent in."""

HOT_COPTS = [
    "-O3",
    "-fno-math-errno",
    "-fno-semantic-interposition",
    "-fno-stack-protector",
    "-fno-trapping-math",
    "-fomit-frame-pointer",
]

# For files that Highway compiles once for each instruction set. They start from
# the lowest baseline, so that SSE2, AVX2 and AVX-512 are all built.
SIMD_COPTS = HOT_COPTS + [
    "-march=x86-64",
    "-DHWY_DISABLED_TARGETS=HWY_SSSE3+HWY_SSE4+HWY_AVX3_DL+HWY_AVX3_ZEN4+HWY_AVX3_SPR+HWY_AVX10_2",
]
