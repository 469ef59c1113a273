#include "tools/bench/compare/game_comparison.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "engine/notation/game_fen.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "proto/variant.pb.h"
#include "tools/bench/compare/peer_text.h"

namespace wildzero {
namespace {

constexpr int kMaxPlies = 500;

// A position of our game, and how the peer gets to it.
struct Ply {
  Peer::Step step;
  bool by_pass = false;         // Or by a wall in place of a move.
  bool had_en_passant = false;  // In one of its occurrences.
  int occurrences = 0;          // Of its pieces, hands and side to move.
  Outcome outcome;
  // Only where the step asks.
  std::string fen;
  std::vector<std::string> moves;
};

// Blind to rights, so that it covers whatever the peer takes for a repetition.
uint64_t HashOfPieces(const Setup& setup, const Geometry& board) {
  uint64_t hash = setup.side;
  const auto add = [&](int value) { hash = hash * 0x100000001b3 + value; };
  for (Square square = 0; square < board.squares(); ++square) {
    const Piece& piece = setup.board[square];
    add(Has(setup.walls, square) ? -1 : 2 * piece.kind + piece.color);
  }
  for (const auto& hand : setup.hands) std::ranges::for_each(hand, add);
  return hash;
}

class RandomGame {
 public:
  RandomGame(const Variant& variant, GamePlan plan)
      : game_(NewGame(variant, variant.FixedStart()).value()),
        random_(plan.seed),
        plan_(plan) {}

  std::vector<Ply> Play() && {
    Record({});
    while (!IsLast(plies_.back())) Record(PlayTurn());
    return std::move(plies_);
  }

 private:
  bool IsLast(const Ply& ply) const {
    return ply.outcome.over() || played_.size() == kMaxPlies;
  }

  Action Choose() {
    if (plan_.takes_back && played_.size() >= 2 &&
        RandomIndex(random_, 2) == 0) {
      const Action last = played_[played_.size() - 2];
      for (const Action move : game_->Legal()) {
        if (move.from() == last.to() && move.to() == last.from()) return move;
      }
    }
    return game_->RandomAction(random_);
  }

  Ply PlayTurn() {
    PeerTurn turn{Choose(), std::nullopt};
    played_.push_back(turn.move);
    if (game_->rules().places_walls()) {
      const std::unique_ptr<Game> after = game_->Clone();
      after->Apply(turn.move);
      if (after->memory().wall_due) turn.wall = after->RandomAction(random_);
    }
    Ply ply;
    ply.step.command = "usermove " + PeerText(*game_, turn);
    ply.by_pass = turn.move.type() >= Action::kWall;
    game_->Apply(turn.move);
    if (turn.wall) game_->Apply(*turn.wall);
    // The protocol cannot say where such a wall goes.
    if (turn.move.type() == Action::kWall)
      ply.step.command = "setboard " + FenOf(*game_);
    return ply;
  }

  void Record(Ply ply) {
    const Rules& rules = game_->rules();
    ply.outcome = game_->outcome();
    const Setup setup = game_->Snapshot(0);
    const uint64_t hash = HashOfPieces(setup, rules.board);
    ply.occurrences = ++seen_[hash];
    if (setup.en_passant != 0) with_en_passant_.insert(hash);
    ply.had_en_passant = with_en_passant_.contains(hash);
    ply.step.lists_moves = plan_.thorough || IsLast(ply);
    ply.step.asks =
        ply.step.lists_moves ||
        (rules.repetitions > 0 && ply.occurrences >= rules.repetitions);
    if (ply.step.asks) ply.fen = FenOf(*game_);
    if (ply.step.lists_moves) ply.moves = PeerTexts(*game_);
    plies_.push_back(std::move(ply));
  }

  const std::unique_ptr<Game> game_;
  Random random_;
  const GamePlan plan_;
  std::vector<Action> played_;
  std::vector<Ply> plies_;
  std::map<uint64_t, int> seen_;
  std::set<uint64_t> with_en_passant_;
};

std::vector<std::string> Without(const std::vector<std::string>& moves,
                                 const std::vector<std::string>& others) {
  std::vector<std::string> rest;
  std::ranges::set_difference(moves, others, std::back_inserter(rest));
  return rest;
}

bool HasHarmlessKing(const Variant& variant) {
  return std::ranges::any_of(variant.spec().pieces(),
                             [](const proto::Piece& piece) {
                               return piece.royal() && piece.turns_to_wall();
                             });
}

class Comparison {
 public:
  Comparison(Peer& peer, const Variant& variant, GamePlan plan)
      : peer_(peer),
        variant_(variant),
        rules_(variant.rules()),
        thorough_(plan.thorough),
        plies_(RandomGame(variant, plan).Play()) {}

  absl::StatusOr<ComparedGame> Run() {
    ASSIGN_OR_RETURN(const auto answers, peer_.Follow(Steps(plies_.size())));
    auto answer = answers.begin();
    for (now_ = 0; now_ < plies_.size() && known_.empty(); ++now_) {
      if (ply().step.asks) RETURN_IF_ERROR(Compare(*answer++));
    }
    return ComparedGame{static_cast<int>(now_) - 1,
                        known_.empty() && plies_.back().outcome.over(), known_};
  }

 private:
  const Ply& ply() const { return plies_[now_]; }
  Color Mover() const {
    return CommonFen(ply().fen).side == "w" ? kWhite : kBlack;
  }

  std::vector<Peer::Step> Steps(size_t count) const {
    std::vector<Peer::Step> steps;
    for (const Ply& ply : std::span(plies_).first(count))
      steps.push_back(ply.step);
    return steps;
  }

  absl::Status Differs(const std::string& what) const {
    std::string moves;
    for (const Peer::Step& step : Steps(now_ + 1))
      absl::StrAppend(&moves, absl::StripPrefix(step.command, "usermove"));
    return BadInput(what, " in ", ply().fen, " after", moves);
  }

  absl::Status Compare(const Peer::Answer& answer) {
    if (!answer.complaint.empty()) return Differs(answer.complaint);
    RETURN_IF_ERROR(ComparePositions(answer.fen));
    if (ply().step.lists_moves) RETURN_IF_ERROR(CompareMoves(answer.moves));
    const std::vector<std::string_view> fields = SplitWords(answer.fen);
    const int occurrences =
        ++peer_seen_[absl::StrJoin(std::span(fields).first(4), " ")];
    if (answer.result == ResultText(ply().outcome.result))
      return absl::OkStatus();
    known_ = WhyResultsDiffer(answer, occurrences);
    if (!known_.empty()) return absl::OkStatus();
    return Differs(absl::StrCat("the peer has ", answer.result, ", not ",
                                ResultText(ply().outcome.result), " (",
                                EndingText(ply().outcome.ending), ")"));
  }

  absl::Status ComparePositions(const std::string& fen) {
    const CommonFen ours(ply().fen);
    const CommonFen theirs(fen);
    const bool has_clock = rules_.quiet_plies > 0 || !ours.limit.empty();
    clock_is_off_ = thorough_ && has_clock && theirs.clock < ours.clock &&
                    (clock_is_off_ || (ply().by_pass && theirs.clock == 0));

    // Only the peer puts a lost king in a hand.
    const bool same_hands =
        ours.hands == theirs.hands || ply().outcome.ending == Ending::kKingLost;
    if (ours.board == theirs.board && same_hands && ours.side == theirs.side &&
        ours.limit == theirs.limit &&
        (!has_clock || clock_is_off_ || ours.clock == theirs.clock))
      return absl::OkStatus();
    return Differs("the peer has " + fen);
  }

  absl::Status CompareMoves(const std::vector<std::string>& theirs) {
    const std::vector<std::string> ours_alone = Without(ply().moves, theirs);
    std::vector<std::string> theirs_alone;
    for (const std::string& move : Without(theirs, ply().moves)) {
      ASSIGN_OR_RETURN(const bool loses, IsLosingDrop(move));
      if (!loses) theirs_alone.push_back(move);
    }
    if (ours_alone.empty() && theirs_alone.empty()) return absl::OkStatus();
    return Differs(absl::StrCat(
        "only we have [", absl::StrJoin(ours_alone, " "),
        "], and only the peer [", absl::StrJoin(theirs_alone, " "), "]"));
  }

  // The mate by a dropped pawn that we forbid, and that the peer lets lose.
  absl::StatusOr<bool> IsLosingDrop(const std::string& move) {
    const Color mover = Mover();
    bool is_barred = false;
    for (const Kind kind : Each(rules_.sides[mover].kinds)) {
      is_barred |= rules_.sides[mover].pieces[kind].no_drop_mate &&
                   move.starts_with(rules_.kinds[kind].letter + "@");
    }
    if (!is_barred) return false;
    std::vector<Peer::Step> steps = Steps(now_ + 1);
    for (Peer::Step& step : steps) step.asks = false;
    steps.push_back({"usermove " + move, /*asks=*/true, /*lists_moves=*/true});
    ASSIGN_OR_RETURN(const auto answers, peer_.Follow(steps));
    return answers[0].moves.empty() &&
           answers[0].result == ResultText(WinFor(Other(mover)));
  }

  // Only a thorough comparison has seen enough to tell. `occurrences` are those
  // of the peer's FEN.
  std::string_view WhyResultsDiffer(const Peer::Answer& answer,
                                    int occurrences) const {
    if (!thorough_) return "";
    const Outcome& ours = ply().outcome;
    const bool repeats = ours.ending == Ending::kRepetition ||
                         ours.ending == Ending::kPerpetualCheck;
    if (clock_is_off_ && MustBeClaimed(ours.ending)) return "a pass by a pawn";
    if (repeats && occurrences < rules_.repetitions)
      return "a repetition after a long step";
    if (!ours.over() && rules_.repetitions > 0 &&
        ply().occurrences >= rules_.repetitions) {
      if (ply().had_en_passant) return "a repetition after a long step";
      if (variant_.model_start().gates != 0)
        return "a repetition with other gates";
    }
    if (ours.ending == Ending::kStalemate && HasHarmlessKing(variant_) &&
        answer.result == ResultText(WinFor(Other(Mover()))))
      return "a mate by a king that cannot capture";
    if ((repeats || ours.ending == Ending::kStalemate) &&
        rules_.quiet_plies > 0 &&
        CommonFen(answer.fen).clock >= rules_.quiet_plies)
      return "an ending on the last quiet move";
    return "";
  }

  Peer& peer_;
  const Variant& variant_;
  const Rules& rules_;
  const bool thorough_;
  const std::vector<Ply> plies_;
  size_t now_ = 0;
  std::map<std::string, int> peer_seen_;
  bool clock_is_off_ = false;

  std::string_view known_;
};

}  // namespace

absl::StatusOr<ComparedGame> CompareGame(Peer& peer, const Variant& variant,
                                         GamePlan plan) {
  const absl::StatusOr<ComparedGame> game =
      Comparison(peer, variant, plan).Run();
  if (plan.thorough || !absl::IsInvalidArgument(game.status())) return game;
  // Finds the first ply that differs.
  plan.thorough = true;
  return Comparison(peer, variant, plan).Run();
}

}  // namespace wildzero
