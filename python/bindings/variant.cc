#include <string>
#include <vector>

#include "engine/nn/features/feature_set.h"
#include "engine/notation/move_text.h"
#include "engine/variants/catalog.h"
#include "python/bindings/bindings.h"

namespace wildzero {
namespace {

// Shipped ones are compiled once. A file may have changed.
PyVariant Load(const std::string& name) {
  static auto& shipped = *new absl::flat_hash_map<std::string, PyVariant>();
  if (const auto found = shipped.find(name); found != shipped.end())
    return found->second;
  const PyVariant variant(Checked(LoadVariant(name)));
  if (!Exists(name) && !Exists(name + ".textproto"))
    shipped.emplace(name, variant);
  return variant;
}

std::vector<std::string> ShippedNames() {
  std::vector<std::string> names;
  for (const proto::Variant& spec : ShippedVariants())
    names.push_back(spec.name());
  return names;
}

}  // namespace

PyVariant::PyVariant(VariantPtr variant)
    : shared_(std::make_shared<Shared>(Shared{std::move(variant)})) {}

PyVariant PyVariant::From(nb::handle given, std::optional<uint64_t> seed) {
  if (nb::isinstance<PyVariant>(given)) return nb::cast<PyVariant>(given);
  Path name;
  if (!nb::try_cast(given, name))
    throw nb::type_error("a variant is a Variant, a name or a path");
  const PyVariant named = Load(name.string());
  Random random(SeedOr(seed));
  VariantPtr drawn = Checked(DrawVariant(named.get(), random));
  return drawn == named.get() ? named : PyVariant(std::move(drawn));
}

const Encoder& PyVariant::encoder() const {
  std::optional<Encoder>& encoder = shared_->encoder;
  if (!encoder)
    encoder = Checked(Encoder::Create(get()->rules(), StandardInputs()));
  return *encoder;
}

nb::list PyVariant::Names(const Game& game, const ActionList& actions) const {
  const uint64_t circumstances = uint64_t{2} * game.rules().shape + game.side();
  const auto list = nb::steal<nb::list>(PyList_New(std::ssize(actions)));
  if (!list.is_valid()) throw nb::python_error();
  for (Py_ssize_t i = 0; const Action action : actions) {
    nb::object& name = shared_->names[circumstances << 32 | action.bits()];
    // Castling may be named by where the rook stands.
    if (!name.is_valid() || action.castles())
      name = nb::cast(CoordinateText(game, action));
    PyList_SET_ITEM(list.ptr(), i++, name.inc_ref().ptr());
  }
  return list;
}

void BindVariant(nb::module_& module) {
  using nb::literals::operator""_a;
  using Self = const PyVariant&;
  const auto names_of = [](FeatureTable FeatureSet::* table) {
    return [table](Self self) {
      return (self.encoder().features().*table).Names();
    };
  };
  module.def("variants", ShippedNames);
  nb::class_<PyVariant>(module, "Variant")
      .def(
          "__init__",
          [](PyVariant* self, nb::handle name, std::optional<uint64_t> seed) {
            new (self) PyVariant(PyVariant::From(name, seed));
          },
          "name"_a, "seed"_a = nb::none())
      .def("__repr__",
           [](Self self) { return "Variant('" + self.get()->name() + "')"; })
      .def_prop_ro("name", [](Self self) { return self.get()->name(); })
      .def_prop_ro("fingerprint",
                   [](Self self) { return self.get()->fingerprint(); })
      .def_prop_ro("files",
                   [](Self self) { return self.get()->rules().board.files; })
      .def_prop_ro("ranks",
                   [](Self self) { return self.get()->rules().board.ranks; })
      .def_prop_ro("boards",
                   [](Self self) { return self.get()->rules().boards(); })
      .def_prop_ro("input_names", names_of(&FeatureSet::inputs))
      .def_prop_ro("slot_names", names_of(&FeatureSet::policy))
      .def_prop_ro("fact_names", names_of(&FeatureSet::move_features));
}

}  // namespace wildzero
