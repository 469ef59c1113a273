// What a GPU can do, according to NVIDIA's driver.
#pragma once

#include "absl/functional/function_ref.h"

namespace wildzero {

// Finds a function of the driver by its name, or returns null.
using DriverLookup = absl::FunctionRef<void*(const char*)>;

// cuDNN convolves in bfloat16 only from compute capability 8. False if the
// driver does not answer, since float32 works everywhere.
bool GpuHasBfloat16(int index, DriverLookup driver);

}  // namespace wildzero
