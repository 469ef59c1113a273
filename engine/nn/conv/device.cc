#include "engine/nn/conv/device.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <c10/core/thread_pool.h>
#include <dlfcn.h>

#include <algorithm>
#include <future>
#include <memory>
#include <utility>

#include "absl/base/no_destructor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "engine/nn/conv/gpu.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

// While a GPU runs one batch, the next can be made ready.
constexpr int kGpuLanes = 2;

Device& MutableDevice() {
  static absl::NoDestructor<Device> device;
  return *device;
}

// -1 unless `name` is cuda or cuda:N.
int GpuIndex(std::string_view name) {
  int index = 0;
  if (name == "cuda") return 0;
  return absl::ConsumePrefix(&name, "cuda:") && absl::SimpleAtoi(name, &index)
             ? std::max(index, -1)
             : -1;
}

// LibTorch's CUDA kernels register themselves when their library is loaded.
absl::Status OpenGpu(int index) {
  if (dlopen("libtorch_cuda.so", RTLD_NOW | RTLD_GLOBAL) == nullptr) {
    return BadInput(
        "this build has no CUDA; run it as `WILDZERO_CUDA=1 ./wildzero`, or "
        "use --device cpu");
  }
  const auto gpus = at::hasCUDA() ? static_cast<int>(at::getNumGPUs()) : 0;
  if (index < gpus) return absl::OkStatus();
  return BadInput("there is no GPU ", index, ": CUDA finds ", gpus,
                  "; check the driver, or use --device cpu");
}

void* DriverFunction(const char* name) {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  return driver == nullptr ? nullptr : dlsym(driver, name);
}

}  // namespace

absl::Status CheckDeviceName(std::string_view name) {
  const std::string lower = absl::AsciiStrToLower(name);
  if (lower == "cpu" || GpuIndex(lower) >= 0) return absl::OkStatus();
  return BadInput("there is no device ", Quote(name),
                  "; use cpu, cuda or cuda:N");
}

absl::Status UseDevice(std::string_view name, int threads) {
  RETURN_IF_ERROR(CheckDeviceName(name));
  if (const int index = GpuIndex(absl::AsciiStrToLower(name)); index >= 0) {
    RETURN_IF_ERROR(OpenGpu(index));
    MutableDevice() = {absl::StrCat("cuda:", index),
                       GpuHasBfloat16(index, DriverFunction), kGpuLanes};
  } else {
    MutableDevice() = {"cpu", __builtin_cpu_supports("avx512bf16") != 0,
                       threads};
  }

  return absl::OkStatus();
}

const Device& CurrentDevice() { return MutableDevice(); }

void RunOnDevice(absl::FunctionRef<void()> work) {
  if (!CurrentDevice().is_gpu()) return work();
  static absl::NoDestructor<c10::ThreadPool> threads(kGpuLanes);
  const auto task = std::make_shared<std::packaged_task<void()>>(work);
  std::future<void> done = task->get_future();
  threads->run([task] { (*task)(); });
  done.get();
}

void PrepareThreadForTorch(int threads) {
  thread_local int prepared = 0;
  if (std::exchange(prepared, threads) == threads) return;
  at::set_num_threads(threads);
  at::Context::setFlushDenormal(true);
}

}  // namespace wildzero
