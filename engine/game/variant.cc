#include "engine/game/variant.h"

#include "engine/rules/tables.h"

namespace wildzero {
namespace {

Variant::AnyTables MakeTables(const Rules& rules) {
  return WithWidthOf(rules, [&]<typename Bits>(Bits) -> Variant::AnyTables {
    return std::make_unique<const Tables<Bits>>(rules);
  });
}

}  // namespace

Variant::Variant(Definition definition) : definition_(std::move(definition)) {
  for (Shape shape = 0; shape < kShapes; ++shape) {
    if (definition_.rules[shape] != nullptr)
      tables_[shape] = MakeTables(rules(shape));
  }
  for (const Piece& piece : model_start().board) {
    if (!piece.empty()) native_kinds_ |= Bit<KindSet>(piece.kind);
  }
}

Variant::~Variant() = default;

}  // namespace wildzero
