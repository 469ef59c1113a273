#include "tools/lab/balance/game_figures.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "absl/strings/str_format.h"
#include "engine/arena/games_job.h"
#include "engine/notation/move_text.h"

namespace wildzero {
namespace {

constexpr float kLead = 0.2F;  // A search value beyond which a side leads.
constexpr int kEndgamePieces = 5;
constexpr int kEndgamePlies = 4;  // That the material must last.
constexpr size_t kMostRows = 8;
constexpr double kFewestGames = 5;

using Means = std::map<std::string, Mean>;

// One game, replayed.
struct Facts {
  int plies = 0;
  double branching = 0;
  std::string opening;
  std::string first_move;
  std::set<std::pair<std::string, Color>>
      endgames;  // With the side named first.
};

// Such as "KR v K", the side with more pieces first.
std::pair<std::string, Color> Material(const Game& game) {
  const Setup setup = game.Snapshot(0);
  std::array<std::string, 2> armies;
  std::array<int, 2> counts{};
  for (const Color color : kColors) {
    for (Kind kind = game.rules().kind_count(); kind-- > 0;) {
      const int count = Count(setup.Find(color, Bit<KindSet>(kind))) +
                        setup.hands[color][kind];
      for (int i = 0; i < count; ++i)
        armies[color] += game.rules().kinds[kind].letter;
      counts[color] += count;
    }
  }
  if (counts[kWhite] + counts[kBlack] > kEndgamePieces ||
      armies[kWhite] == armies[kBlack])
    return {};
  const Color first = std::tie(counts[kWhite], armies[kWhite]) >
                              std::tie(counts[kBlack], armies[kBlack])
                          ? kWhite
                          : kBlack;
  return {armies[first] + " v " + armies[Other(first)], first};
}

Facts Examine(const Variant& variant, const proto::PlayedGame& played) {
  Facts facts;
  const std::unique_ptr<Game> game =
      NewGame(variant, played.start_fen()).value();
  const bool has_endgames =
      !variant.rules().teams.enabled &&
      std::ranges::none_of(variant.rules().sides, &SideRules::unlimited_drops);
  int calm_plies = 0;
  for (const uint32_t bits : played.actions()) {
    const Action action(bits);
    if (game->memory().wall_due && !action.is_chance()) {
      if (facts.plies <= kOpeningPlies)
        absl::StrAppend(&facts.opening, bits, " ");
    } else if (action.is_move() || action.type() == Action::kWall) {
      if (facts.plies == 0) facts.first_move = SanText(*game, action);
      if (facts.plies++ < kOpeningPlies)
        absl::StrAppend(&facts.opening, bits, " ");
      facts.branching += static_cast<double>(game->Legal().size());
      calm_plies = ChangesMaterial(action) ? 0 : calm_plies + 1;
      if (calm_plies == kEndgamePlies && has_endgames)
        facts.endgames.insert(Material(*game));
    }
    game->Apply(action);
  }
  facts.endgames.erase({"", kWhite});
  facts.branching /= std::max(facts.plies, 1);
  return facts;
}

int LeadChanges(const proto::PlayedGame& game) {
  int changes = 0;
  float leader = 0;
  for (const float value : game.values()) {
    if (std::abs(value) < kLead) continue;
    if (value * std::exchange(leader, value) < 0) ++changes;
  }
  return changes;
}

Figure ShareFigure(const std::string& key, const std::string& label,
                   const Mean& mean, double z = kZ95) {
  return {key, label, mean.Share(z), Figure::kShare,
          std::llround(mean.count())};
}

Figure AmountFigure(const std::string& key, const std::string& label,
                    const Mean& mean) {
  return {key, label, mean.Amount(), Figure::kNumber,
          std::llround(mean.count())};
}

template <typename Measure>
Mean MeanOf(const std::vector<DistinctGame>& games, Measure measure) {
  Mean mean;
  for (const auto& [game, copies] : games) mean.Add(measure(*game), copies);
  return mean;
}

// The standard error of the mean, with the games of each opening as one
// cluster.
template <typename Measure>
double ErrorByOpening(const Games& games, double mean, Measure measure) {
  std::map<std::pair<std::string, std::vector<uint32_t>>, double> residuals;
  for (const proto::PlayedGame& game : games) {
    const auto first = game.actions().begin();
    residuals[{
        game.start_fen(),
        {first, first + std::min(kOpeningPlies, game.actions_size())}}] +=
        measure(game) - mean;
  }
  double squares = 0;
  for (const auto& [opening, residual] : residuals)
    squares += residual * residual;
  return std::sqrt(squares) / std::max(static_cast<double>(games.size()), 1.0);
}

template <typename Measure>
Figure MainFigure(const std::string& key, const std::string& label,
                  const Games& games, Measure measure) {
  Figure figure = ShareFigure(key, label, MeanOf(Distinct(games), measure));
  figure.estimate = AsShare(
      AtLeast(figure.estimate,
              kZ95 * ErrorByOpening(games, figure.estimate.value, measure)));
  return figure;
}

// The commonest first.
std::vector<Figure> Commonest(const Means& means) {
  std::vector<Figure> figures;
  for (const auto& [key, mean] : means) {
    if (mean.count() >= kFewestGames)
      figures.push_back(ShareFigure(key, key, mean));
  }
  std::ranges::stable_sort(figures, std::greater(), &Figure::games);
  figures.resize(std::min(figures.size(), kMostRows));
  return figures;
}

std::string EndingLabel(const proto::PlayedGame& game) {
  return absl::StrCat(
      EndingText(EndingOf(game)),
      game.result() == proto::GameRecord::DRAW ? " (draw)" : "");
}

Section Endings(const std::vector<DistinctGame>& games) {
  Section section{"endings", "How games end"};
  std::set<std::string> endings;
  for (const DistinctGame& distinct : games)
    endings.insert(EndingLabel(*distinct.game));
  for (const std::string& ending : endings) {
    section.figures.push_back(
        ShareFigure(ending, ending, MeanOf(games, [&](const auto& game) {
                      return EndingLabel(game) == ending;
                    })));
  }
  std::ranges::stable_sort(
      section.figures, std::greater(),
      [](const Figure& figure) { return figure.estimate.value; });
  return section;
}

// The two ends of a ranking by score, drawn towards the mean where games are
// few.
Section Starts(const std::vector<DistinctGame>& games) {
  Section section{"starts",
                  "The starts best for White and for Black: White's score, "
                  "with intervals that hold for all starts at once"};
  Means starts;
  for (const auto& [game, copies] : games)
    starts[game->start_fen()].Add(WhiteScore(*game), copies);
  if (starts.size() < 2) return section;
  const double mean = MeanOf(games, WhiteScore).Share().value;
  const double z = ZForComparisons(static_cast<int>(starts.size()));
  for (const auto& [fen, score] : starts)
    section.figures.push_back(
        ShareFigure(fen, fen.substr(0, fen.find(' ')), score, z));
  std::ranges::stable_sort(
      section.figures, std::greater(), [&](const Figure& figure) {
        const double count = starts[figure.key].independent_count();
        return (figure.estimate.value - mean) * count / (count + z * z);
      });
  if (section.figures.size() > kMostRows) {
    section.figures.erase(section.figures.begin() + kMostRows / 2,
                          section.figures.end() - kMostRows / 2);
  }
  return section;
}

}  // namespace

bool ChangesMaterial(Action action) {
  return action.captures() || action.captures_on_the_way() || action.promotes();
}

std::vector<DistinctGame> Distinct(const Games& games) {
  std::map<std::pair<std::string, std::vector<uint32_t>>, size_t> places;
  std::vector<DistinctGame> distinct;
  for (const proto::PlayedGame& game : games) {
    const auto [place, is_new] = places.try_emplace(
        {game.start_fen(), {game.actions().begin(), game.actions().end()}},
        distinct.size());
    if (is_new) distinct.push_back({&game, 0});
    ++distinct[place->second].copies;
  }
  return distinct;
}

Figure WhiteScoreOf(const Games& games) {
  return MainFigure("white_score", "White's score", games, WhiteScore);
}

Figure DrawRateOf(const Games& games) {
  const auto drawn = [](const proto::PlayedGame& game) {
    return game.result() == proto::GameRecord::DRAW;
  };
  return MainFigure("draw_rate", "Draws", games, drawn);
}

std::vector<Section> GameSections(const VariantPtr& variant,
                                  const Games& games) {
  const std::vector<DistinctGame> distinct = Distinct(games);
  std::map<const proto::PlayedGame*, Facts> facts;
  Means openings;
  Means first_moves;
  Means endgames;
  for (const auto& [game, copies] : distinct) {
    const Facts& found = facts[game] = Examine(*variant, *game);
    const double score = WhiteScore(*game);
    openings[found.opening].Add(1, copies);
    first_moves[found.first_move].Add(score, copies);
    for (const auto& [material, first] : found.endgames)
      endgames[material].Add(first == kWhite ? score : 1 - score, copies);
  }
  const auto surprise = [&](const auto& game) {
    return std::log2(static_cast<double>(games.size()) /
                     openings[facts[&game].opening].count());
  };
  const Section summary{
      "summary",
      "Summary",
      {WhiteScoreOf(games), DrawRateOf(games),
       AmountFigure(
           "plies", "Plies in a game",
           MeanOf(distinct,
                  [&](const auto& game) { return facts[&game].plies; })),
       AmountFigure(
           "branching", "Legal moves in a position",
           MeanOf(distinct,
                  [&](const auto& game) { return facts[&game].branching; })),
       AmountFigure("lead_changes", "Changes of the lead",
                    MeanOf(distinct, LeadChanges)),
       AmountFigure("opening_bits",
                    absl::StrFormat("Variety of the first %d plies, in bits",
                                    kOpeningPlies),
                    MeanOf(distinct, surprise))}};
  return {summary,
          Endings(distinct),
          {"first_moves", "First moves, the most played first: White's score",
           Commonest(first_moves)},
          {"endgames", "Endgames that arose: the score of the side named first",
           Commonest(endgames)},
          Starts(distinct)};
}

}  // namespace wildzero
