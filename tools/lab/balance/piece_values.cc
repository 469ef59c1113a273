#include "tools/lab/balance/piece_values.h"

#include <algorithm>

#include "tools/lab/balance/game_figures.h"

namespace wildzero {
namespace {

// In mid-exchange the count of pieces misleads.
constexpr int kCalmTurns = 2;
constexpr size_t kSampleEvery = 3;
constexpr int64_t kFewestGames = 5;
// The margin of its worth, as a part of that worth.
constexpr double kMostDoubtOfUnit = 0.2;

bool IsCalm(const Game& game, const proto::PlayedGame& played, size_t index) {
  const auto stirs = [](uint32_t bits) {
    return ChangesMaterial(Action(bits));
  };
  const auto first = played.actions().begin() + static_cast<int>(index);
  const auto last = first + std::min<ptrdiff_t>(
                                kCalmTurns * ptrdiff_t{game.rules().most_steps},
                                played.actions().end() - first);
  return !game.memory().mid_turn() && std::none_of(first, last, stirs);
}

std::vector<int64_t> GamesWithEachFeature(int features,
                                          const Clusters& clusters) {
  std::vector<int64_t> counts(features);
  for (const LogisticFit::Cluster& cluster : clusters) {
    Bits64 present = 0;
    for (const LogisticFit::Row& row : cluster.rows) {
      for (const auto& [feature, value] : row.terms)
        present |= Bit<Bits64>(feature);
    }
    for (const int feature : Each(present)) ++counts[feature];
  }
  return counts;
}

LogisticFit::Terms MaterialTerms(const Game& game) {
  const Rules& rules = game.rules();
  const MaterialFeatures features(rules);
  std::vector<double> surplus(features.being_white());
  for (int board = 0; board < rules.boards(); ++board) {
    const Setup setup = game.Snapshot(board);
    const double sign = board == 0 ? 1 : -1;
    for (const Piece& piece : setup.board) {
      if (!piece.empty() && !Has(rules.ownerless(), piece.kind))
        surplus[piece.kind] += piece.color == kWhite ? sign : -sign;
    }
    for (Kind kind = 0; kind < features.kinds; ++kind)
      surplus[features.InHand(kind)] +=
          sign * (setup.hands[kWhite][kind] - setup.hands[kBlack][kind]);
  }
  LogisticFit::Terms terms = {
      {features.being_white(), 1},
      {features.having_the_move(), game.mover() == kWhite ? 1 : -1}};
  for (int feature = 0; feature < std::ssize(surplus); ++feature) {
    if (surplus[feature] != 0) terms.emplace_back(feature, surplus[feature]);
  }
  return terms;
}

// The mean of the two sides', without their kings.
LogisticFit::Terms StartingArmy(const Variant& variant) {
  const Setup& start = variant.model_start();
  LogisticFit::Terms army;
  for (const Color color : kColors) {
    const SideRules& side = variant.rules().sides[color];
    for (const Kind kind : Each(side.kinds & ~side.royals & ~side.ownerless)) {
      army.emplace_back(kind, (Count(start.Find(color, Bit<KindSet>(kind))) +
                               start.hands[color][kind]) /
                                  2.0);
    }
  }
  return army;
}

}  // namespace

Clusters ObservedClusters(const Variant& variant, const Games& games) {
  Clusters clusters;
  for (const auto& [played, copies] : Distinct(games)) {
    LogisticFit::Cluster& cluster = clusters.emplace_back();
    cluster.weight = copies;
    const std::unique_ptr<Game> game =
        NewGame(variant, played->start_fen()).value();
    for (size_t i = 0, calm = 0;
         i < static_cast<size_t>(played->actions_size()); ++i) {
      if (IsCalm(*game, *played, i) && calm++ % kSampleEvery == 0)
        cluster.rows.push_back({MaterialTerms(*game), WhiteScore(*played)});
      game->Apply(Action(played->actions(static_cast<int>(i))));
    }
  }
  return clusters;
}

Kind ValueUnit(const Rules& rules, const Clusters& clusters) {
  const LogisticFit fit(MaterialFeatures(rules).count(), clusters);
  const auto doubt = [&](Kind kind) {
    const Estimate worth = fit.Worth({{kind, 1}});
    return worth.low > 0 ? worth.margin() / worth.value : 1;
  };
  const KindSet pawns = rules.sides[kWhite].pawns;
  Kind unit = pawns == 0 ? 0 : First(Bits64{pawns});
  if (doubt(unit) <= kMostDoubtOfUnit) return unit;
  for (Kind kind = 0; kind < rules.kind_count(); ++kind) {
    if (doubt(kind) < doubt(unit)) unit = kind;
  }
  return unit;
}

std::vector<Section> FitPieceValues(const Variant& variant, Kind unit,
                                    const Clusters& clusters) {
  const Rules& rules = variant.rules();
  const MaterialFeatures features(rules);
  const LogisticFit fit(features.count(), clusters);
  const std::vector<int64_t> games =
      GamesWithEachFeature(features.count(), clusters);
  const std::string& name = rules.kinds[unit].name;
  const LogisticFit::Terms one = {{unit, 1}};
  const LogisticFit::Terms army = StartingArmy(variant);
  Section board{"piece_values",
                "Piece values on the board, where a " + name + " is 1"};
  Section hand{"hand_values",
               "Piece values in hand, where a " + name + " on the board is 1"};
  Section shares{"army_shares", "Piece values, as shares of the starting army"};
  Section elo{"piece_elo", "What one more of a piece gains, in Elo"};
  for (int feature = 0; feature < features.being_white(); ++feature) {
    if (games[feature] < kFewestGames) continue;
    const bool in_hand = feature >= features.kinds;
    const KindName& kind = rules.kinds[feature % features.kinds];
    const auto add = [&](Section& section, Estimate value, Figure::Unit form) {
      section.figures.push_back(
          {kind.letter, kind.name, value, form, games[feature]});
    };
    if (fit.Worth(one).low > 0)
      add(in_hand ? hand : board, fit.Ratio(feature, one), Figure::kNumber);
    if (in_hand) continue;
    if (fit.Worth(army).low > 0)
      add(shares, fit.Ratio(feature, army), Figure::kShare);
    add(elo, InElo(fit.Worth({{feature, 1}})), Figure::kNumber);
  }
  const Figure worth{"unit", "One " + name + ", in log-odds of the score",
                     fit.Worth(one), Figure::kNumber, games[unit]};
  return {board,
          hand,
          shares,
          elo,
          {"value_unit", "The unit of piece values", {worth}}};
}

}  // namespace wildzero
