#include "engine/nn/conv/gpu.h"

namespace wildzero {
namespace {

// From the driver's cuda.h, which a build for CPUs lacks.
constexpr int kSuccess = 0;
constexpr int kComputeCapabilityMajor = 75;

constexpr int kFirstWithBfloat16 = 8;

template <typename... Arguments>
bool Call(DriverLookup driver, const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<int (*)(Arguments...)>(driver(name));
  return function != nullptr && function(arguments...) == kSuccess;
}

}  // namespace

bool GpuHasBfloat16(int index, DriverLookup driver) {
  int device = 0;
  int major = 0;
  return Call(driver, "cuInit", 0U) &&
         Call(driver, "cuDeviceGet", &device, index) &&
         Call(driver, "cuDeviceGetAttribute", &major, kComputeCapabilityMajor,
              device) &&
         major >= kFirstWithBfloat16;
}

}  // namespace wildzero
