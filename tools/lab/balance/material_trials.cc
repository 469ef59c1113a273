#include "tools/lab/balance/material_trials.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include "engine/notation/fen.h"
#include "engine/solve/tables/tablebase.h"

namespace wildzero {
namespace {

// Positions are taken from here to two thirds of a game, since some pieces show
// their worth only late.
constexpr int kFirstPly = 8;
constexpr int kMostChanges = 8;
// A game that is all but decided says little, so a change that is expected to
// leave longer log-odds is drawn again.
constexpr double kLongestOdds = 1.2;
constexpr int kDraws = 60;
constexpr int kTriesPerTrial = 4;

struct Source {
  Setup setup;
  double outlook;
};

struct Trial {
  Setup setup;
  // By subject. Changes to one all go the same way, since a difference of
  // several pawns shows their worth far better than one does.
  Bits64 white_gains;
  LogisticFit::Terms terms = {};
};

std::vector<Source> SourcesIn(const Variant& variant, const Games& games) {
  std::vector<Source> sources;
  for (const proto::PlayedGame& played : games) {
    const std::unique_ptr<Game> game =
        NewGame(variant, played.start_fen()).value();
    const int last = 2 * played.values_size() / 3;
    const int first =
        std::min(kFirstPly * variant.rules().most_steps, last / 2);
    bool was_calm = true;
    for (int ply = 0; ply < last; ++ply) {
      const Action move(played.actions(ply));
      const bool captures = move.captures() || move.captures_on_the_way();
      // A change of material would belie a count that is under way.
      const PartMemory& memory = game->memory();
      if (ply >= first && was_calm && !captures && !game->InCheckOn(0) &&
          !memory.mid_turn() && memory.count_limit == 0) {
        const double value =
            std::clamp<double>(played.values(ply), -0.99, 0.99);
        sources.push_back({game->Snapshot(0), 2 * std::atanh(value)});
      }
      was_calm = !captures && (was_calm || !memory.mid_turn());
      game->Apply(move);
    }
  }
  const auto is_open = [](const Source& source) {
    return std::abs(source.outlook) < kLongestOdds;
  };
  if (std::ranges::any_of(sources, is_open))
    std::erase_if(sources, std::not_fn(is_open));
  return sources;
}

// Draws changes to one variant's positions.
class Changer {
 public:
  Changer(const Variant& variant, const Games& games, uint64_t seed)
      : variant_(variant),
        rules_(variant.rules()),
        features_(rules_),
        guess_(features_.count(), ObservedClusters(variant, games)),
        random_(seed) {}

  // Each is in turn the one that a change begins with.
  std::vector<int> Subjects() const {
    std::vector<int> subjects;
    for (const Kind kind : Each(KindsOf(kWhite) | KindsOf(kBlack))) {
      subjects.push_back(kind);
      if (rules_.has_hands()) subjects.push_back(features_.InHand(kind));
    }
    return subjects;
  }

  // The first that is expected to be near even, or else the nearest.
  std::optional<Trial> Draw(const std::vector<Source>& sources, int subject) {
    const Source& source = sources[RandomIndex(random_, sources.size())];
    std::optional<Trial> nearest;
    double least = 0;
    for (int i = 0; i < kDraws && (!nearest || least > kLongestOdds); ++i) {
      Trial trial{source.setup, absl::Uniform<Bits64>(random_)};
      if (!Change(subject, trial)) continue;
      for (int more = RandomIndex(random_, kMostChanges); more > 0; --more)
        Change(AnySubject(trial.setup), trial);
      const double odds =
          std::abs(source.outlook + guess_.Worth(trial.terms).value);
      if (nearest && odds >= least) continue;
      nearest = std::move(trial);
      least = odds;
    }
    if (!nearest || !IsAsCalm(nearest->setup, source.setup))
      return std::nullopt;
    nearest->terms.insert(
        nearest->terms.end(),
        {{features_.being_white(), 1},
         {features_.having_the_move(), source.setup.side == kWhite ? 1 : -1},
         {features_.outlook(), source.outlook}});
    return nearest;
  }

 private:
  KindSet KindsOf(Color color) const {
    return rules_.sides[color].kinds & ~rules_.sides[color].royals;
  }

  Square AnyOf(SquareSet squares) {
    for (int skipped = RandomIndex(random_, Count(squares)); skipped > 0;
         --skipped)
      squares &= squares - 1;
    return First(squares);
  }

  // Kinds are as likely as they are common on the board.
  int AnySubject(const Setup& setup) {
    const SquareSet pieces = setup.Find(kWhite, KindsOf(kWhite)) |
                             setup.Find(kBlack, KindsOf(kBlack));
    const Kind kind = pieces == 0 ? 0 : setup.board[AnyOf(pieces)].kind;
    return rules_.has_hands() && RandomIndex(random_, 3) == 0
               ? features_.InHand(kind)
               : kind;
  }

  // Takes a piece from one side, or else gives one to the other.
  bool Change(int subject, Trial& trial) {
    const Color gainer = Has(trial.white_gains, subject) ? kWhite : kBlack;
    const Kind kind = subject % features_.kinds;
    const bool changed = subject != kind
                             ? AddToHand(gainer, kind, trial.setup)
                             : Remove(Other(gainer), kind, trial.setup) ||
                                   Add(gainer, kind, trial.setup);
    if (changed) trial.terms.emplace_back(subject, gainer == kWhite ? 1 : -1);
    return changed;
  }

  bool AddToHand(Color color, Kind kind, Setup& setup) const {
    const SideRules& side = rules_.sides[color];
    if (!Has(KindsOf(color), kind) || !side.drops || !side.has_hand())
      return false;
    ++setup.hands[color][kind];
    return true;
  }

  bool Remove(Color color, Kind kind, Setup& setup) {
    const SquareSet squares =
        setup.Find(color, Bit<KindSet>(kind) & KindsOf(color));
    if (squares == 0) return false;
    const Square square = AnyOf(squares);
    setup.board[square] = {};
    setup.en_passant = 0;
    setup.castling &= ~Bit(square);
    setup.gates &= ~Bit(square);
    setup.second_board &= ~Bit(square);
    const SquareSet rights = setup.castling & setup.Find(color, ~KindSet{0});
    if (!HasSeveral(rights)) setup.castling ^= rights;
    return true;
  }

  // Where the side's army began.
  bool Add(Color color, Kind kind, Setup& setup) {
    if (!Has(KindsOf(color), kind)) return false;
    const SquareSet free = variant_.model_start().Find(color, ~KindSet{0}) &
                           rules_.sides[color].pieces[kind].region &
                           ~setup.walls & ~setup.Find(kWhite, ~KindSet{0}) &
                           ~setup.Find(kBlack, ~KindSet{0});
    if (free == 0) return false;
    setup.board[AnyOf(free)] = {kind, color};
    return true;
  }

  // Empty if no game could go on from there.
  std::optional<int64_t> CapturesFor(Color color, Setup setup) const {
    setup.side = color;
    setup.en_passant = 0;
    const auto game = NewGame(variant_, WriteFen(rules_, setup));
    if (!game.ok() || (*game)->outcome().over()) return std::nullopt;
    return std::ranges::count_if((*game)->Legal(), &Action::captures);
  }

  // Lines that a change opens may win a piece at once, which would blur it.
  bool IsAsCalm(const Setup& changed, const Setup& source) const {
    const std::optional<int64_t> captures = CapturesFor(source.side, changed);
    return captures && CapturesFor(Other(source.side), changed) &&
           *captures <= CapturesFor(source.side, source).value_or(0);
  }

  const Variant& variant_;
  const Rules& rules_;
  const MaterialFeatures features_;
  const LogisticFit guess_;
  Random random_;
};

}  // namespace

MaterialTrials::MaterialTrials(const VariantPtr& variant, const Games& games,
                               int64_t count, uint64_t seed,
                               const StopSignal& stop) {
  const std::vector<Source> sources = SourcesIn(*variant, games);
  Changer changer(*variant, games, seed);
  const std::vector<int> subjects = changer.Subjects();
  if (sources.empty() || subjects.empty()) return;
  for (int64_t i = 0; i < kTriesPerTrial * count; ++i) {
    if (std::ssize(starts_) == count || stop.requested()) return;
    std::optional<Trial> trial =
        changer.Draw(sources, subjects[i % subjects.size()]);
    if (!trial) continue;
    const auto game =
        NewGame(*variant, WriteFen(variant->rules(), trial->setup));
    // The players would stop to build its tables.
    if (!game.ok() || Tablebase::PlacementsOf(**game) <= Tablebase::kLarge)
      continue;
    const auto [place, is_new] =
        terms_.try_emplace(FenOf(**game), std::move(trial->terms));
    if (is_new) starts_.push_back(place->first);
  }
}

Clusters MaterialTrials::ClustersOf(const Games& games) const {
  Clusters clusters;
  for (const proto::PlayedGame& game : games) {
    const auto terms = terms_.find(game.start_fen());
    if (terms != terms_.end())
      clusters.push_back({{{terms->second, WhiteScore(game)}}});
  }
  return clusters;
}

}  // namespace wildzero
