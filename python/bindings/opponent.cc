#include <nanobind/stl/map.h>

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "engine/arena/player.h"
#include "engine/notation/move_text.h"
#include "engine/player/options.h"
#include "python/bindings/bindings.h"
#include "tools/engine/nearest_net.h"
#include "tools/engine/net_finder.h"

namespace wildzero {
namespace {

constexpr int64_t kUsualNodes = 800;

using Options = std::map<std::string, nb::object>;

// Within the package.
Path NetsFolder() {
  return nb::cast<Path>(nb::module_::import_("wildzero").attr("__file__"))
             .parent_path() /
         "nets";
}

NetPtr NetNamed(const std::string& name, const Variant& variant) {
  if (name == "untrained" || name == "random") return nullptr;
  if (name != kShipped) return Checked(FindNet(name, variant));
  const Path own = NetsFolder() / absl::StrCat(variant.name(), kNetExtension);
  NetPtr net = FindNet(own, variant).value_or(nullptr);
  if (net == nullptr) net = BorrowShippedNet(variant, NetsFolder()).net;
  if (net == nullptr) Check(BadInput("no shipped net suits ", variant.name()));
  return net;
}

Allowance AllowanceOf(std::optional<int64_t> nodes,
                      std::optional<double> seconds) {
  if (nodes && seconds) Check(BadInput("give nodes or seconds, but not both"));
  if (nodes.value_or(1) < 1 || !(seconds.value_or(1) > 0))
    Check(BadInput("nodes and seconds must be above 0"));
  if (seconds) return {{}, absl::Seconds(*seconds), {}};
  return {nodes.value_or(kUsualNodes), {}, {}};
}

class Opponent {
 public:
  Opponent(nb::handle variant, const Path& net, std::optional<int64_t> nodes,
           std::optional<double> seconds, std::optional<uint64_t> seed,
           const std::optional<Options>& options)
      : variant_(PyVariant::From(variant, seed).get()),
        net_(NetNamed(net, *variant_)),
        allowance_(AllowanceOf(nodes, seconds)) {
    proto::SearchConfig config;
    for (const auto& [name, value] : options.value_or(Options()))
      Check(SetSearchOption(config, name, nb::str(value).c_str()));
    player_ =
        Checked((net == "random" ? RandomPlayer() : NetPlayer(net_, config))());
    Check(player_->NewGame(SeedOr(seed)));
  }

  std::string Choose(const Board& board) {
    CheckCanChoose(board);
    const Playthrough play = CopyOf(board.play);
    const nb::gil_scoped_release unlocked;
    const std::lock_guard lock(mutex_);
    return CoordinateText(play.game(),
                          Checked(player_->Choose(play, allowance_)));
  }

  nb::tuple Evaluate(const Board& board) {
    CheckCanChoose(board);
    const Game& game = board.play.game();
    const ActionList choices = game.Choices();
    Inputs inputs;
    std::vector<MoveFeatures> moves(choices.size());
    std::vector<float> shares(choices.size());
    evaluator_->encoder().Encode(game, inputs, {choices.begin(), choices.end()},
                                 moves.data());
    const Wdl wdl = evaluator_->Value(inputs);
    evaluator_->Policy(inputs, moves, 1, shares.data());
    nb::dict policy;
    for (size_t i = 0; i < shares.size(); ++i)
      policy[nb::cast(CoordinateText(game, choices[i]))] = shares[i];
    return nb::make_tuple(nb::make_tuple(wdl.win, wdl.draw, wdl.loss), policy);
  }

 private:
  void CheckCanChoose(const Board& board) const {
    const Game& game = board.play.game();
    if (game.variant().fingerprint() != variant_->fingerprint()) {
      Check(BadInput("this opponent plays ", variant_->name(), ", not ",
                     game.variant().name()));
    }
    if (game.outcome().over() || game.Legal().empty())
      Check(BadInput("the game is over"));
    if (game.at_chance())
      Check(BadInput("chance acts next; push one of the board's chances()"));
  }

  const VariantPtr variant_;
  const NetPtr net_;
  const Allowance allowance_;
  const std::unique_ptr<Evaluator> evaluator_ = NewEvaluator(net_);
  std::mutex mutex_;  // For the player, which thinks without the GIL.
  std::unique_ptr<Player> player_;
};

}  // namespace

void BindOpponent(nb::module_& module) {
  using nb::literals::operator""_a;
  nb::class_<Opponent>(module, "Opponent")
      .def(nb::init<nb::handle, const Path&, std::optional<int64_t>,
                    std::optional<double>, std::optional<uint64_t>,
                    const std::optional<Options>&>(),
           "variant"_a, "net"_a = kShipped, nb::kw_only(),
           "nodes"_a = nb::none(), "seconds"_a = nb::none(),
           "seed"_a = nb::none(), "options"_a = nb::none())
      .def("choose", &Opponent::Choose, "board"_a)
      .def("evaluate", &Opponent::Evaluate, "board"_a);
}

}  // namespace wildzero
