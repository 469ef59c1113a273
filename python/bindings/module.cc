#include <stdexcept>
#include <string>

#include "absl/random/random.h"
#include "engine/util/version.h"
#include "python/bindings/bindings.h"

namespace wildzero {
namespace {

struct NotFound : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace

void Check(const absl::Status& status) {
  if (status.ok()) return;
  const std::string message(status.message());
  if (absl::IsNotFound(status)) throw NotFound(message);
  if (absl::IsInvalidArgument(status)) throw std::invalid_argument(message);
  throw std::runtime_error(message);
}

uint64_t SeedOr(std::optional<uint64_t> seed) {
  thread_local absl::BitGen random;
  return seed ? *seed : absl::Uniform<uint64_t>(random);
}

NB_MODULE(_engine, module) {
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void*) {
        try {
          std::rethrow_exception(thrown);
        } catch (const NotFound& error) {
          PyErr_SetString(PyExc_FileNotFoundError, error.what());
        }
      });
  // Objects that outlive the interpreter are no fault of a user's.
  nb::set_leak_warnings(false);
  module.attr("__version__") = kVersion;
  BindVariant(module);
  BindBoard(module);
  BindOpponent(module);
  BindEpisodes(module);
  BindRunRows(module);
}

}  // namespace wildzero
