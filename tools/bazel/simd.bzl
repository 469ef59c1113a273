"""Options for files that Highway compiles once for each instruction set."""

# From the lowest baseline, so that SSE2, AVX2 and AVX-512 are all built and the
# choice is made at run time.
SIMD_COPTS = [
    "-march=x86-64",
    "-DHWY_DISABLED_TARGETS=HWY_SSSE3+HWY_SSE4+HWY_AVX3_DL+HWY_AVX3_ZEN4+HWY_AVX3_SPR+HWY_AVX10_2",
]
