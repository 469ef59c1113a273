// What the parts of the extension share. wildzero/_engine.pyi documents it.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "engine/nn/features/encoder.h"
#include "engine/notation/playthrough.h"

namespace wildzero {

namespace nb = nanobind;

// Raises the Python exception that suits an error. It needs no GIL.
void Check(const absl::Status& status);
template <typename T>
T Checked(absl::StatusOr<T> result) {
  Check(result.status());
  return *std::move(result);
}

// A fresh one if there is none.
uint64_t SeedOr(std::optional<uint64_t> seed);

// Copies share everything. They need the GIL.
class PyVariant {
 public:
  explicit PyVariant(VariantPtr variant);
  // From a Variant, a name or a path. `seed` is for one that stands for
  // several.
  static PyVariant From(nb::handle given, std::optional<uint64_t> seed);

  const VariantPtr& get() const { return shared_->variant; }
  // With the standard input features.
  const Encoder& encoder() const;
  // As coordinates. Making the strings anew would take longer than the moves.
  nb::list Names(const Game& game, const ActionList& actions) const;

 private:
  struct Shared {
    VariantPtr variant;
    std::optional<Encoder> encoder = std::nullopt;
    absl::flat_hash_map<uint64_t, nb::object> names = {};
  };

  std::shared_ptr<Shared> shared_;
};

struct Board {
  PyVariant variant;
  Playthrough play;
};

// One that shares nothing with `play`.
Playthrough CopyOf(const Playthrough& play);
// What the chooser means by `move`, among the game's Choices().
Action ChoiceNamed(const Game& game, std::string_view move);

void BindVariant(nb::module_& module);
void BindBoard(nb::module_& module);
void BindOpponent(nb::module_& module);
void BindEpisodes(nb::module_& module);
void BindRunRows(nb::module_& module);

}  // namespace wildzero
