#include "tools/lab/balance/second_opinion.h"

#include <algorithm>

#include "tools/lab/balance/game_figures.h"
#include "tools/lab/balance/trends.h"

namespace wildzero {
namespace {

// A forfeit says nothing of the variant, so it is left out.
void Compare(const std::string& name, Games games, VariantReport& report) {
  if (std::ssize(games) < report.games) {
    report.findings.push_back(
        absl::StrCat("Time allowed ", name, " only ", games.size(), " games."));
  }
  if (const auto first = std::ranges::find_if(games, IsForfeit);
      first != games.end()) {
    report.findings.push_back(absl::StrCat(
        name, " forfeited ", std::ranges::count_if(games, IsForfeit), " of ",
        games.size(), " games, which are left out; in the first, ",
        first->forfeit(), "."));
    std::erase_if(games, IsForfeit);
  }
  Section theirs{"second_opinion", "With " + name};
  if (!games.empty()) theirs.figures = {WhiteScoreOf(games), DrawRateOf(games)};
  for (const Figure& figure : theirs.figures) {
    if (!Differ(figure, *report.sections[0].Find(figure.key))) continue;
    report.engine_disagrees = true;
    report.findings.push_back(absl::StrCat("DISAGREEMENT: ", name, " gives ",
                                           figure.label, " ", figure.Text(),
                                           "."));
  }
  report.sections.push_back(theirs);
}

}  // namespace

absl::Status AddSecondOpinion(Lab& lab, const std::string& name, Series series,
                              const Games& own, absl::Duration time,
                              VariantReport& report) {
  for (const proto::PlayedGame& game : own) {
    ASSIGN_OR_RETURN(const Playthrough play,
                     Replay(series.variant, game, kOpeningPlies));
    series.openings.push_back(
        play.game().outcome().over() ? game.start_fen() : FenOf(play.game()));
  }
  // So that each net's openings have their turn, however soon the time is up.
  Random random(series.seed);
  std::ranges::shuffle(series.openings, random);
  ASSIGN_OR_RETURN(
      const std::vector<Games> played,
      lab.Play("the second opinion on " + report.name, {series}, time));
  Compare(name, played[0], report);
  return absl::OkStatus();
}

}  // namespace wildzero
