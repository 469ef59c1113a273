#include "tools/lab/balance/piece_values.h"

#include <algorithm>

#include "tools/lab/balance/game_figures.h"

namespace wildzero {
namespace {

// In mid-exchange the count of pieces misleads.
constexpr size_t kCalmActions = 2;
constexpr size_t kSampleEvery = 3;
constexpr int64_t kFewestGames = 5;

bool IsCalm(const proto::PlayedGame& game, size_t index) {
  const auto stirs = [](uint32_t bits) {
    return Action(bits).captures() || Action(bits).promotes();
  };
  const auto first = game.actions().begin() + static_cast<int>(index);
  return std::none_of(
      first, std::min(first + kCalmActions, game.actions().end()), stirs);
}

std::vector<int64_t> GamesWithEachFeature(
    int features, const std::vector<LogisticFit::Cluster>& clusters) {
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

}  // namespace

LogisticFit::Terms MaterialTerms(const Game& game) {
  const Rules& rules = game.rules();
  const int kinds = rules.kind_count();
  std::vector<double> surplus(2 * static_cast<size_t>(kinds));
  for (int board = 0; board < rules.boards(); ++board) {
    const Setup setup = game.Snapshot(board);
    const double sign = board == 0 ? 1 : -1;
    for (const Piece& piece : setup.board) {
      if (!piece.empty() && !Has(rules.ownerless(), piece.kind))
        surplus[piece.kind] += piece.color == kWhite ? sign : -sign;
    }
    for (Kind kind = 0; kind < kinds; ++kind)
      surplus[kinds + kind] +=
          sign * (setup.hands[kWhite][kind] - setup.hands[kBlack][kind]);
  }
  LogisticFit::Terms terms = {{2 * kinds, 1},
                              {2 * kinds + 1, game.mover() == kWhite ? 1 : -1}};
  for (int feature = 0; feature < 2 * kinds; ++feature) {
    if (surplus[feature] != 0) terms.emplace_back(feature, surplus[feature]);
  }
  return terms;
}

std::vector<LogisticFit::Cluster> MaterialClusters(const Variant& variant,
                                                   const Games& games) {
  std::vector<LogisticFit::Cluster> clusters;
  for (const auto& [played, copies] : Distinct(games)) {
    LogisticFit::Cluster& cluster = clusters.emplace_back();
    cluster.weight = copies;
    const std::unique_ptr<Game> game =
        NewGame(variant, played->start_fen()).value();
    for (size_t i = 0, calm = 0;
         i < static_cast<size_t>(played->actions_size()); ++i) {
      if (IsCalm(*played, i) && calm++ % kSampleEvery == 0)
        cluster.rows.push_back({MaterialTerms(*game), WhiteScore(*played)});
      game->Apply(Action(played->actions(static_cast<int>(i))));
    }
  }
  return clusters;
}

std::vector<Section> FitPieceValues(
    const Rules& rules, const std::vector<LogisticFit::Cluster>& clusters) {
  const int kinds = rules.kind_count();
  const KindSet pawns = rules.sides[kWhite].pawns;
  const Kind unit = pawns == 0 ? 0 : First(Bits64{pawns});
  const LogisticFit fit(2 * kinds + 2, clusters);
  const std::vector<int64_t> games =
      GamesWithEachFeature(2 * kinds + 2, clusters);
  std::vector<Section> sections = {
      {"piece_values", "Piece values, on the board"},
      {"hand_values", "Piece values, in hand"}};
  for (int feature = 0; feature < 2 * kinds && games[unit] >= kFewestGames;
       ++feature) {
    if (games[feature] < kFewestGames) continue;
    const KindName& kind = rules.kinds[feature % kinds];
    sections[feature / kinds].figures.push_back(
        {kind.letter, kind.name, fit.Ratio(feature, unit), Figure::kNumber,
         games[feature]});
  }
  // A unit that may be worth nothing, or less, changes how the rest are read.
  const Figure worth{
      "unit", "One " + rules.kinds[unit].name + ", in log-odds of the score",
      fit.Weight(unit), Figure::kNumber, games[unit]};
  sections.push_back({"value_unit", "The unit of piece values", {worth}});
  return sections;
}

}  // namespace wildzero
