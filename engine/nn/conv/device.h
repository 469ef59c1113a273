// Where this process runs convolutional nets.
#pragma once

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace wildzero {

struct Device {
  std::string name = "cpu";  // As LibTorch writes it.
  bool bfloat16 = false;     // Whether to compute in it.
  int lanes = 1;  // The batches that one net may have running at once.

  bool is_gpu() const { return name != "cpu"; }
};

// Whether `name` is cpu, cuda or cuda:N.
absl::Status CheckDeviceName(std::string_view name);

// Runs convolutional nets on this device and with this many
// threads. Call it before any other use of LibTorch, and before any threads.
absl::Status UseDevice(std::string_view name, int threads);

const Device& CurrentDevice();

// Calls `work` and waits for it. A GPU's work goes to a few lasting threads,
// since LibTorch keeps handles and plans of convolutions for each thread.
void RunOnDevice(absl::FunctionRef<void()> work);

// Gives LibTorch this many threads for the calling thread's work, and makes
// that thread round tiny numbers, which are slow, to zero.
void PrepareThreadForTorch(int threads = 1);

}  // namespace wildzero
