// Holds what the shipped nets say and what seeded searches do, so that a change
// which is meant to keep them cannot alter them unseen. After a change that is
// meant to alter them, copy the new text from the test's outputs.
#include <cmath>
#include <cstdlib>
#include <string>

#include "absl/strings/str_format.h"
#include "engine/notation/move_text.h"
#include "engine/player/thinker.h"
#include "hwy/targets.h"
#include "selfplay/games/self_play_search.h"
#include "tests/support/helpers.h"

namespace wildzero {
namespace {

constexpr size_t kMovesShown = 3;

NetPtr ShippedNet(const std::string& name) {
  if (name == "untrained") return nullptr;
  return Net::Read(absl::StrCat("configs/nets/", name, kNetExtension)).value();
}

// Stops early rather than end the game.
Playthrough AfterRandomActions(const VariantPtr& variant, int actions) {
  Random random(actions);
  Playthrough play = Play(variant);
  for (int i = 0; i < actions || play.game().at_chance(); ++i) {
    const Action action = RandomTry(play.game(), random);
    const std::unique_ptr<Game> trial = play.game().Clone();
    trial->Apply(action);
    if (trial->outcome().over() && !action.is_chance()) break;
    play.Apply(action);
  }
  return play;
}

std::string DescribeEvaluation(const NetPtr& net, const Playthrough& play) {
  proto::SearchConfig config;
  config.set_policy_temperature(1);
  const SearchReport report =
      Thinker(net, config).Think(play, {.simulations = 0});
  const Wdl& wdl = report.net_opinion;
  double entropy = 0;
  for (const SearchReport::Line& line : report.lines)
    entropy -= line.prior * std::log(line.prior);
  std::string text = absl::StrFormat("wdl %.5f %.5f %.5f entropy %.5f", wdl.win,
                                     wdl.draw, wdl.loss, entropy);
  for (size_t i = 0; i < std::min(report.lines.size(), kMovesShown); ++i) {
    const SearchReport::Line& line = report.lines[i];
    absl::StrAppendFormat(&text, " %s %.5f",
                          CoordinateText(play.game(), line.actions[0]),
                          line.prior);
  }
  return text;
}

std::string DescribeSearch(const SearchReport& report, const Game& game) {
  std::string text =
      absl::StrFormat("nodes %d depth %d value %.5f", report.simulations,
                      report.depth, report.lines[0].value_for_chooser);
  for (size_t i = 0; i < std::min(report.lines.size(), kMovesShown); ++i) {
    absl::StrAppendFormat(&text, " %s %d",
                          CoordinateText(game, report.lines[i].actions[0]),
                          report.lines[i].visits);
  }
  return text;
}

struct Pairing {
  const char* variant;
  const char* net;
};

std::string DescribeSearches(std::initializer_list<Pairing> pairings,
                             const SearchLimits& limits) {
  std::string text;
  for (const auto& [variant, net_name] : pairings) {
    const NetPtr net = ShippedNet(net_name);
    for (const int actions : {6, 31}) {
      const Playthrough play = AfterRandomActions(Load(variant), actions);
      Thinker thinker(net, {});
      thinker.Forget(7);
      absl::StrAppend(&text, variant, " ", net_name, " ", actions, ": ",
                      DescribeSearch(thinker.Think(play, limits), play.game()),
                      "\n");
    }
  }
  return text;
}

std::string DescribeGumbelGame(const std::string& name) {
  constexpr int kActions = 40;
  proto::SelfPlayConfig config;
  config.set_simulations(32);
  const NetPtr net = ShippedNet(name);
  const std::unique_ptr<Evaluator> evaluator = NewEvaluator(net);
  Playthrough play = Play(Load(name));
  const std::unique_ptr<SelfPlaySearch> search =
      FindSelfPlaySearch(config).value()(play.game(), *evaluator, config, 3);
  Random random(3);
  for (int i = 0; i < kActions && !play.game().outcome().over(); ++i) {
    const Game& game = play.game();
    const Action action = game.at_chance()
                              ? game.RandomAction(random)
                              : game.Attempt(search->Decide(random).move);
    play.Apply(action);
    search->Observe(action);
  }
  return absl::StrCat(name, ": evaluations ", search->evaluations(), " ",
                      FenOf(play.game()), "\n");
}

class PinnedTest : public testing::Test {
 protected:
  // Wider vectors add floats in another order, and every CPU has these.
  PinnedTest() { hwy::SetSupportedTargetsForTest(HWY_SSE2); }

  static void ExpectPinned(const std::string& name, const std::string& text) {
    if (const char* outputs = std::getenv("TEST_UNDECLARED_OUTPUTS_DIR")) {
      EXPECT_OK(WriteFileAtomically(Path(outputs) / name, text));
    }
    EXPECT_EQ(text,
              ReadFile("tests/data/pinned/" + name, 1 << 20).value_or(""));
  }
};

TEST_F(PinnedTest, ValuesAndPoliciesOfTheShippedNets) {
  std::string text;
  for (const Path& file : ListDirectory("configs/nets", kNetExtension)) {
    const std::string name = file.stem().string();
    const NetPtr net = ShippedNet(name);
    for (const int actions : {0, 9, 30, 81, 240}) {
      absl::StrAppend(
          &text, name, " ", actions, ": ",
          DescribeEvaluation(net, AfterRandomActions(Load(name), actions)),
          "\n");
    }
  }
  ExpectPinned("nets.txt", text);
}

// Stored runs and nets go by these.
TEST_F(PinnedTest, FingerprintsOfTheShippedVariants) {
  std::string text;
  for (const proto::Variant& spec : ShippedVariants())
    absl::StrAppend(&text, spec.name(), " ", Load(spec.name())->fingerprint(),
                    "\n");
  ExpectPinned("fingerprints.txt", text);
}

TEST_F(PinnedTest, AlphaBeta) {
  ExpectPinned("alpha_beta.txt",
               DescribeSearches({{"chess", "chess"},
                                 {"atomic", "atomic"},
                                 {"antichess", "antichess"},
                                 {"crazyhouse", "crazyhouse"},
                                 {"three-check", "three-check"},
                                 {"racing-kings", "racing-kings"},
                                 {"shatranj", "shatranj"},
                                 {"wildebeest", "wildebeest"}},
                                {.depth = 9}));
}

TEST_F(PinnedTest, MctsWithChanceTeamsAndHiddenPieces) {
  ExpectPinned("mcts.txt",
               DescribeSearches({{"chess", "chess"},
                                 {"chess", "untrained"},
                                 {"horde", "horde"},
                                 {"wildebeest", "wildebeest"},
                                 {"bughouse", "bughouse"},
                                 {"kriegspiel", "kriegspiel"},
                                 {"kriegspiel", "untrained"},
                                 {"delirious-bughouse", "delirious-bughouse"},
                                 {"delirious-bughouse", "untrained"}},
                                {.simulations = 1500}));
}

TEST_F(PinnedTest, GumbelSearch) {
  std::string text;
  for (const char* name :
       {"chess", "crazyhouse", "kriegspiel", "delirious-bughouse"})
    text += DescribeGumbelGame(name);
  ExpectPinned("gumbel.txt", text);
}

}  // namespace
}  // namespace wildzero
