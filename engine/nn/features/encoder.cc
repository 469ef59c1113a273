#include "engine/nn/features/encoder.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/strings/str_join.h"
#include "engine/board/width_dispatch.h"
#include "engine/game/hidden/visibility.h"
#include "engine/game/plain_state.h"
#include "engine/nn/features/move_encoder.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

using InputFeatures = Registry<InputFeature::Factory>;

template <typename Bits>
void WriteSlots(const BoardView<Bits>& view, Inputs& inputs) {
  inputs.size = view.features.slot_count;
  inputs.view = view.orientation;
  inputs.board = view.state == nullptr ? 0 : view.state->turn.board;
  std::fill_n(inputs.slots.begin(), inputs.size, 0);
  SlotWriter slots(view.features, inputs);
  for (const auto& feature : view.features.input_features)
    feature->Write(view, slots);
}

template <typename Bits>
void EncodeMoves(const BoardView<Bits>& view, std::span<const Action> moves,
                 MoveFeatures* encoded) {
  WithBestInstructionsFor<Bits>(
      [&] { MoveEncoder(view).Write(moves, encoded); });
}

// A board as the chooser sees it, which is copied only if it hides something.
template <typename Bits>
const MagicPosition<Bits>& SeenBoard(const GameState<Bits>& state, int board,
                                     std::optional<MagicPosition<Bits>>& copy) {
  if (!Visibility<Bits>::Obscures(state, board, state.chooser()))
    return state.boards[board].position;
  return copy.emplace(
      Visibility<Bits>::SeenBoard(state, board, state.chooser()));
}

}  // namespace

std::vector<std::string> StandardInputs() {
  return {"pieces",       "hands",       "status",   "turn",
          "other-board",  "marks",       "memory",   "pressure",
          "clocks",       "enemy-guess", "walls",    "gates",
          "second-board", "steps",       "counting", "fog"};
}

absl::StatusOr<Encoder> Encoder::Create(const Rules& rules,
                                        std::span<const std::string> names) {
  const auto features = std::make_shared<FeatureSet>(rules);
  for (const std::string& name : names) {
    const InputFeature::Factory* create = InputFeatures::Find(name);
    if (create == nullptr) {
      return BadInput("this wildzero has no input feature ", Quote(name),
                      "; it has ", absl::StrJoin(InputFeatures::Names(), ", "));
    }
    if (std::ranges::count(features->names, name) > 0)
      return BadInput("the input feature ", name, " is there twice");
    if (std::unique_ptr<InputFeature> feature = (*create)(rules, *features)) {
      features->names.push_back(name);
      features->input_features.push_back(std::move(feature));
    }
  }
  features->AddSlots(-features->slot_count & (Inputs::kSlotStep - 1));
  if (features->slot_count > Inputs::kMaxSlots) {
    return BadInput("the input features need ", features->slot_count,
                    " slots, and there are ", Inputs::kMaxSlots);
  }
  Encoder encoder;
  encoder.features_ = features;
  return encoder;
}

absl::StatusOr<Encoder> Encoder::ForStored(const Rules& rules,
                                           std::vector<std::string> names) {
  if (!names.empty()) return Create(rules, names);
  names = {"pieces",      "hands", "status", "turn",
           "other-board", "marks", "memory", "pressure"};
  ASSIGN_OR_RETURN(Encoder whole, Create(rules, names));
  // Their rows have 16 bits, which leaves the largest variants none for the
  // last.
  if (whole.features().inputs.size() <= UINT16_MAX) return whole;
  names.pop_back();
  return Create(rules, names);
}

const std::vector<std::string>& Encoder::names() const {
  return features_->names;
}

template <typename Bits>
void Encoder::WriteInputs(const Position<Bits>& position,
                          const AttackMaps<Bits>& attacks,
                          Inputs& inputs) const {
  if (features_ == nullptr) return;
  WriteSlots<Bits>({*features_, position, attacks,
                    OrientationOf(*features_, position, position.side)},
                   inputs);
}

template <typename Bits>
void Encoder::WriteMoves(const Position<Bits>& position,
                         const AttackMaps<Bits>& attacks, const Inputs& inputs,
                         std::span<const Action> moves,
                         MoveFeatures* encoded) const {
  if (features_ == nullptr) return;
  const BoardView<Bits> view{*features_, position, attacks, inputs.view};
  EncodeMoves(view, moves, encoded);
}

template <typename Bits>
void Encoder::Encode(const PlainState<Bits>& state, Inputs& inputs,
                     std::span<const Action> moves,
                     MoveFeatures* encoded) const {
  if (features_ == nullptr) return;
  const AttackMaps<Bits> attacks(state.position());
  WriteInputs(state.position(), attacks, inputs);
  if (!moves.empty())
    WriteMoves(state.position(), attacks, inputs, moves, encoded);
}

template <typename Bits>
void Encoder::Encode(const GameState<Bits>& state, Inputs& inputs,
                     std::span<const Action> moves,
                     MoveFeatures* encoded) const {
  if (features_ == nullptr) return;
  std::optional<MagicPosition<Bits>> copy;
  std::optional<MagicPosition<Bits>> other_copy;
  const MagicPosition<Bits>& seen = SeenBoard(state, state.turn.board, copy);
  const AttackMaps<Bits> attacks(seen);
  BoardView<Bits> view{
      *features_, seen,
      attacks,    OrientationOf<Bits>(*features_, seen, seen.side),
      &state,     &seen};
  if (state.rules().teams.enabled)
    view.other_board = &SeenBoard(state, 1 - state.turn.board, other_copy);
  WriteSlots(view, inputs);
  if (!moves.empty()) EncodeMoves(view, moves, encoded);
}

void Encoder::Encode(const Game& game, Inputs& inputs,
                     std::span<const Action> moves,
                     MoveFeatures* encoded) const {
  std::visit([&](const auto* state) { Encode(*state, inputs, moves, encoded); },
             game.state());
}

#define WZ_INSTANTIATE(Bits)                                                   \
  template void Encoder::Encode(const PlainState<Bits>&, Inputs&,              \
                                std::span<const Action>, MoveFeatures*) const; \
  template void Encoder::Encode(const GameState<Bits>&, Inputs&,               \
                                std::span<const Action>, MoveFeatures*) const; \
  template void Encoder::WriteInputs(const Position<Bits>&,                    \
                                     const AttackMaps<Bits>&, Inputs&) const;  \
  template void Encoder::WriteMoves(                                           \
      const Position<Bits>&, const AttackMaps<Bits>&, const Inputs&,           \
      std::span<const Action>, MoveFeatures*) const
WZ_INSTANTIATE(Bits64);
WZ_INSTANTIATE(Bits128);
WZ_INSTANTIATE(Bits256);
#undef WZ_INSTANTIATE

}  // namespace wildzero
