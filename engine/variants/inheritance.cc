#include "engine/variants/inheritance.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "absl/strings/match.h"
#include "engine/variants/long_steps.h"

namespace wildzero {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

void Overlay(Message& base, const Message& change, const TextLocations* where);

const TextLocations* Nested(const TextLocations* where,
                            const FieldDescriptor* field, int index) {
  return where == nullptr ? nullptr : where->GetTreeForNested(field, index);
}

void OverlayPieces(proto::Variant& base, const proto::Variant& change,
                   const TextLocations* where, const FieldDescriptor* field) {
  for (int i = 0; i < change.pieces_size(); ++i) {
    const proto::Piece& piece = change.pieces(i);
    auto& pieces = *base.mutable_pieces();
    const auto known = std::ranges::find_if(pieces, [&](const auto& other) {
      return absl::EqualsIgnoreCase(other.name(), piece.name());
    });
    Overlay(known == pieces.end() ? *pieces.Add() : *known, piece,
            Nested(where, field, i));
  }
}

void ReplaceField(Message& base, const Message& change,
                  const FieldDescriptor* field) {
  const std::unique_ptr<Message> copy(change.New());
  copy->CopyFrom(change);
  base.GetReflection()->SwapFields(&base, copy.get(), {field});
}

bool IsWritten(const Message& change, const FieldDescriptor* field,
               const TextLocations* where) {
  const auto& reflection = *change.GetReflection();
  if (!field->is_repeated()) return reflection.HasField(change, field);
  return reflection.FieldSize(change, field) > 0 ||
         (where != nullptr && where->GetLocation(field, 0).line >= 0);
}

void Overlay(Message& base, const Message& change, const TextLocations* where) {
  const auto& reflection = *change.GetReflection();
  for (int i = 0; i < change.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor* field = change.GetDescriptor()->field(i);
    if (!IsWritten(change, field, where)) continue;
    if (field->message_type() == proto::Piece::descriptor() &&
        reflection.FieldSize(change, field) > 0) {
      OverlayPieces(static_cast<proto::Variant&>(base),
                    static_cast<const proto::Variant&>(change), where, field);
    } else if (field->message_type() != nullptr && !field->is_repeated()) {
      Overlay(*reflection.MutableMessage(&base, field),
              reflection.GetMessage(change, field), Nested(where, field, -1));
    } else {
      ReplaceField(base, change, field);
    }
  }
}

bool ChangesWhatCanWin(const proto::Variant& child) {
  return child.has_board() || child.pieces_size() > 0 || child.has_captures() ||
         child.has_drops() || child.has_check() || child.has_win() ||
         child.has_teams() || child.gifts_size() > 0 || child.has_walls() ||
         child.turns().has_moves() ||
         (child.has_white() && ChangesWhatCanWin(child.white())) ||
         (child.has_black() && ChangesWhatCanWin(child.black()));
}

// Nothing promotes to a piece that has been taken out of the game.
void ForgetRemovedPieces(proto::Variant& variant) {
  for (const proto::Piece& removed : variant.pieces()) {
    if (!removed.remove()) continue;
    for (proto::Piece& piece : *variant.mutable_pieces()) {
      if (!piece.has_promotion()) continue;
      auto& choices = *piece.mutable_promotion()->mutable_to();
      const auto found = std::ranges::find(choices, removed.name());
      if (found != choices.end()) choices.erase(found);
    }
  }
}

}  // namespace

proto::Variant Inherit(proto::Variant parent, const proto::Variant& child,
                       const TextLocations* locations) {
  parent.clear_name();
  parent.clear_summary();
  parent.clear_aliases();
  parent.clear_uci_name();
  parent.clear_pgn_name();
  if (ChangesWhatCanWin(child)) parent.mutable_draw()->clear_dead_material();
  const proto::Variant before = parent;
  Overlay(parent, child, locations);
  FitLongSteps(before, child, parent);
  parent.clear_parent();
  parent.clear_yields_to_files();
  ForgetRemovedPieces(parent);
  auto& pieces = *parent.mutable_pieces();
  pieces.erase(std::remove_if(pieces.begin(), pieces.end(),
                              [](const auto& piece) { return piece.remove(); }),
               pieces.end());
  return parent;
}

proto::Variant WithColorBlock(proto::Variant variant,
                              const proto::Variant& block) {
  Overlay(variant, block, nullptr);
  variant.clear_white();
  variant.clear_black();
  ForgetRemovedPieces(variant);
  return variant;
}

}  // namespace wildzero
