// The choice of precision, with a mock driver.
#include "engine/nn/conv/gpu.h"

#include <gtest/gtest.h>

#include <array>
#include <string_view>

namespace wildzero {
namespace {

// The compute capabilities of a P100, a V100 or T4, an A100 and an H100.
constexpr std::array kMajors = {6, 7, 8, 9};
constexpr int kFirstHandle = 100;

int Init(unsigned flags) { return static_cast<int>(flags); }

int GetDevice(int* device, int index) {
  *device = kFirstHandle + index;
  return index < std::ssize(kMajors) ? 0 : 101;
}

int GetAttribute(int* value, int attribute, int device) {
  *value = attribute == 75 ? kMajors.at(device - kFirstHandle) : 99;
  return 0;
}

void* Driver(const char* symbol) {
  const std::string_view name = symbol;
  if (name == "cuInit") return reinterpret_cast<void*>(Init);
  if (name == "cuDeviceGet") return reinterpret_cast<void*>(GetDevice);
  return name == "cuDeviceGetAttribute" ? reinterpret_cast<void*>(GetAttribute)
                                        : nullptr;
}

TEST(GpuTest, Bfloat16StartsAtComputeCapability8) {
  EXPECT_FALSE(GpuHasBfloat16(0, Driver));
  EXPECT_FALSE(GpuHasBfloat16(1, Driver));
  EXPECT_TRUE(GpuHasBfloat16(2, Driver));
  EXPECT_TRUE(GpuHasBfloat16(3, Driver));
}

TEST(GpuTest, WithoutAnAnswerItIsFloat32) {
  EXPECT_FALSE(GpuHasBfloat16(4, Driver));
  EXPECT_FALSE(GpuHasBfloat16(2, [](const char*) -> void* { return nullptr; }));
}

}  // namespace
}  // namespace wildzero
