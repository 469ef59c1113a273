// The programs are built for every CPU since 2009. Hot code is compiled a
// second time for those since 2013, and chosen as it runs.
#pragma once

namespace wildzero {
namespace internal {

inline const bool kHasAvx2AndBmi2 =
    (__builtin_cpu_init(), __builtin_cpu_supports("x86-64-v3") != 0);

// Without FMA, so that floats round as they do elsewhere.
template <typename Work>
[[gnu::target("avx2,bmi,bmi2,lzcnt,movbe"), gnu::flatten]] auto WithAvx2AndBmi2(
    const Work& work) {
  return work();
}

template <typename Work>
[[gnu::noinline]] auto WithoutThem(const Work& work) {
  return work();
}

}  // namespace internal

// Calls `work`. All that it calls gains too, unless that is virtual, in another
// file or `noinline`.
template <typename Work>
auto WithBestInstructions(const Work& work) {
  if (internal::kHasAvx2AndBmi2) [[likely]]
    return internal::WithAvx2AndBmi2(work);
  return internal::WithoutThem(work);
}

}  // namespace wildzero
