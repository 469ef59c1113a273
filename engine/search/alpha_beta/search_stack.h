// The line that one thread of alpha-beta is looking at: its positions, and what
// the rules and the net say of each.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <optional>
#include <vector>

#include "engine/board/width_dispatch.h"
#include "engine/game/plain_state.h"
#include "engine/rules/attack_maps.h"
#include "engine/search/alpha_beta/history.h"

namespace wildzero {

struct Candidate {
  // -ln of its probability.
  float surprise() const { return -log_probability; }

  Action move;
  float log_probability;
  float order;  // The highest is tried first.
  float history = 0;
};

// A position on the line. It is reused, and stays where it is.
template <typename Bits>
struct Frame {
  explicit Frame(const Position<Bits>& any) : position(any) {}

  Position<Bits> position;
  uint64_t key = 0;
  bool in_check = false;
  SearchHistory::Context context{};
  // The net's, as corrected, or kNoScore.
  Score static_eval = kNoScore;
  std::vector<Candidate> candidates;
  std::vector<Action> pv;

  // The rest is filled on demand.
  bool moves_are_listed = false;
  std::optional<AttackMaps<Bits>> attacks;
  Inputs inputs;
  ActionList moves;
};

template <typename Bits>
class SearchStack {
 public:
  // `evaluator` must outlive it.
  SearchStack(Evaluator& evaluator, const Position<Bits>& any)
      : evaluator_(evaluator) {
    frames_.reserve(kMaxPly + 1);
    while (frames_.size() <= kMaxPly) frames_.emplace_back(any);
  }

  void Begin(const PlainState<Bits>& root) {
    ply_ = 0;
    repetitions_ = root.repetitions();
    here().position = root.position();
    Arrive(kNoMove, kNoMove);
  }

  // From the root.
  int ply() const { return ply_; }
  Frame<Bits>& here() { return frames_[ply_]; }
  const Frame<Bits>& at(int ply) const { return frames_[ply]; }

  // Whether the move just played has left the turn with its side.
  bool TurnGoesOn() const { return frames_[ply_].position.memory.mid_turn(); }

  // kNoMove is a null move.
  void Play(Action move) {
    WithBestInstructionsFor<Bits>([&] { Push(move); });
  }
  void TakeBack() {
    repetitions_.Pop();
    --ply_;
  }

  // The score of a game that has ended here, or kNoScore. It may overlook a
  // mate or a drawing stalemate, which show when moves are listed.
  Score Ending() {
    const Position<Bits>& position = here().position;
    Outcome end = SpecialEnding(position);
    if (end.over()) return ScoreOf(end.result, position.side, ply_);
    end = repetitions_.Draw(position, ply_);
    const bool needs_move =
        end.over() ||
        position.rules(position.side).stalemated != Verdict::kDraws;
    if (needs_move && !CanMove()) return ScoreWithoutMoves();
    return end.over() ? ScoreOf(end.result, position.side, ply_) : kNoScore;
  }
  Score ScoreWithoutMoves() {
    const Position<Bits>& position = here().position;
    return ScoreOf(EndingWithoutMoves(position).result, position.side, ply_);
  }

  Wdl Opinion() {
    Encode();
    return evaluator_.Value(here().inputs);
  }

  const AttackMaps<Bits>& attacks() {
    Encode();
    return *here().attacks;
  }

  const ActionList& Moves() {
    Frame<Bits>& frame = here();
    if (!frame.moves_are_listed) GenerateMoves(frame.position, frame.moves);
    frame.moves_are_listed = true;
    return frame.moves;
  }

  // Makes candidates of `moves`, each with the `order` that the policy gives.
  void AskPolicy(const ActionList& moves) {
    std::vector<Candidate>& candidates = here().candidates;
    candidates.resize(moves.size());
    probabilities_[0] = 1;
    if (moves.size() > 1) {
      evaluator_.encoder().WriteMoves(here().position, attacks(), here().inputs,
                                      moves, encoded_.data());
      evaluator_.Policy(here().inputs, {encoded_.data(), moves.size()}, 1,
                        probabilities_.data());
    }
    for (size_t i = 0; i < moves.size(); ++i) {
      const float log = RoughLog(probabilities_[i]);
      candidates[i] = {moves[i], log, log};
    }
  }

 private:
  // Where captures are forced, the list will be needed anyway.
  bool CanMove() {
    const Position<Bits>& position = here().position;
    return position.rules(position.side).must_capture ? !Moves().empty()
                                                      : HasMove(position);
  }

  void Push(Action move) {
    const Frame<Bits>& before = frames_[ply_++];
    Position<Bits>& position = here().position = before.position;
    if (move == kNoMove) {
      HandOverTurn(position);
      position.memory.last_move = {Action::kRest, 0, 0, 0};
    } else {
      MakeMove(position, move);
    }
    Arrive(move, before.context.last_move);
    repetitions_.Push(position, here().key);
  }

  void Encode() {
    Frame<Bits>& frame = here();
    if (frame.attacks) return;
    evaluator_.encoder().WriteInputs(
        frame.position, frame.attacks.emplace(frame.position), frame.inputs);
  }

  void Arrive(Action last_move, Action own_last_move) {
    Frame<Bits>& frame = here();
    const Position<Bits>& position = frame.position;
    const Color us = position.side;
    const auto pawns = [&](Color color) {
      return position.PiecesOf(color, position.rules(color).pawns);
    };
    frame.key = position.Key();
    frame.in_check = InCheck(position, us);
    frame.context = {us, last_move, own_last_move,
                     Fold(pawns(kWhite)) * 3 + Fold(pawns(kBlack)),
                     Fold(position.by_color[us] ^ pawns(us))};
    frame.static_eval = kNoScore;
    frame.attacks.reset();
    frame.moves_are_listed = false;
  }

  Evaluator& evaluator_;
  std::vector<Frame<Bits>> frames_;
  int ply_ = 0;
  Repetitions repetitions_;

  std::array<MoveFeatures, kMaxActions> encoded_;
  std::array<float, kMaxActions> probabilities_;
};

// An integer that compares as `number` does.
inline int64_t OrderedBits(float number) {
  const auto bits = std::bit_cast<int32_t>(number);
  return bits < 0 ? bits ^ std::numeric_limits<int32_t>::max() : bits;
}

// Moves the first in order of the candidates from `index` on to `index`. Of
// equals, it takes the earliest.
inline Candidate TakeNext(std::vector<Candidate>& candidates, ptrdiff_t index) {
  // Unlike std::max_element, this has no branch to mispredict. A key is the
  // order, and then the place inverted.
  int64_t best = std::numeric_limits<int64_t>::min();
  for (auto i = static_cast<uint32_t>(index); i < candidates.size(); ++i)
    best = std::max(best, OrderedBits(candidates[i].order) << 32 | ~i);
  std::swap(candidates[index], candidates[~static_cast<uint32_t>(best)]);
  return candidates[index];
}

}  // namespace wildzero
