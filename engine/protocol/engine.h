// What the protocols share: options, variants, the net and a search thread.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <optional>
#include <ostream>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/synchronization/mutex.h"
#include "engine/player/skill.h"
#include "engine/player/thinker.h"
#include "proto/variant.pb.h"

namespace wildzero {

// A variant that is loaded only if it is chosen.
struct VariantOffer {
  proto::Variant names;  // At least the fields that name it.
  std::function<absl::StatusOr<VariantPtr>()> load;
  std::string source = {};  // The file that it is from, if any.
};

VariantOffer OfferOf(const VariantPtr& variant);

struct EngineNet {
  NetPtr net = nullptr;  // Null for the untrained player.
  std::vector<std::string> warnings = {};
  std::vector<std::string> notes = {};  // Which net it is, and why.
};

struct EngineSetup {
  // The net for a variant under an EvalFile. `source` is the variant's offer's,
  // or else the text that chose it. If null, all play is untrained.
  std::function<EngineNet(const std::string& eval_file, const Variant&,
                          const std::string& source)>
      find_net;
  // The values that EvalFile and the variant start with.
  std::string eval_file;
  VariantPtr variant;
  proto::SearchConfig search = {};
  // The variants that a VariantPath holds.
  std::function<absl::StatusOr<std::vector<VariantOffer>>(const std::string&)>
      find_variants = nullptr;
  std::vector<VariantOffer> own_variants = {};
  // For shuffles and for the errors of weaker play. Without one, they vary.
  std::optional<uint64_t> seed = std::nullopt;
};

// Without spaces, which neither protocol allows.
std::string ProtocolName(const proto::Variant& spec);

// For one thread, apart from Say().
class Engine {
 public:
  struct Task {
    SearchLimits limits;
    // The result waits for Stop(), even if the search has ended.
    bool holds = false;
    // These two are called on the search's thread.
    Thinker::Observer inform;
    std::function<void(const SearchReport::Line&)> conclude;
    // If not 0, a win within so many moves ends it, if that can be proven.
    int64_t mate_moves = 0;
  };

  // The references must outlive it. `remark` begins a line that GUIs only show,
  // and `note` one that they may only log.
  Engine(const EngineSetup& setup, std::ostream& output, std::string remark,
         std::string note);
  ~Engine() { Abandon(); }

  void Say(std::string_view line);
  void Remark(std::string_view text);

  // These end any search first.
  absl::Status SetOption(std::string_view name, std::string_view value);
  absl::Status SetVariant(std::string_view name);
  void NewGame();

  const VariantPtr& variant() const { return variant_; }
  // The user's own come first, and hide shipped ones of the same name.
  std::vector<VariantOffer> Offers() const;
  absl::Duration move_overhead() const {
    return absl::Milliseconds(overhead_ms_);
  }

  // An error while the last variant, VariantPath or Config is one that was
  // refused. To go on with the one before would be to play another game.
  absl::Status CheckOptions() const;
  // Loads the net, unless that is done.
  void Prepare();
  // `play` must have a move to choose, and stay as it is until the search ends.
  void Start(const Playthrough& play, Task task);
  // Each waits for the search's thread. The first stops only a search that has
  // no end, and the last drops its result.
  void Finish();
  void Stop();
  void Abandon();

  // UCI_Elo's range. It is spread evenly over the levels of Skill.
  static constexpr int kLowestElo = 600;
  static constexpr int kHighestElo = 2600;

 private:
  absl::Status AddVariants(const std::string& path);
  absl::Status LoadVariantNamed(std::string_view name);
  // Notes, and returns, how the setting of an option went.
  absl::Status Note(const std::string& option, absl::Status status);
  Thinker::Choice Think(const Playthrough& play, const Task& task);
  Skill skill() const;
  void SayText(std::string_view prefix, std::string_view text);

  const EngineSetup& setup_;
  absl::Mutex output_mutex_;
  std::ostream& output_;
  const std::string remark_;
  const std::string note_;

  std::string eval_file_;
  VariantPtr variant_;
  std::string variant_source_;
  std::vector<VariantOffer> own_variants_;
  proto::SearchConfig config_;
  int overhead_ms_ = 10;
  int level_ = kFullSkill;
  bool limits_strength_ = false;
  int elo_ = kHighestElo;
  Random random_;
  std::set<std::string> told_;  // Warnings about nets.
  std::vector<std::string> last_notes_;
  std::map<std::string, absl::Status> option_errors_;
  std::optional<Thinker> thinker_;

  bool endless_ = false;
  std::atomic<bool> stop_ = false;
  std::atomic<bool> abandoned_ = false;
  std::jthread searcher_;
};

absl::Status ReadSpin(std::string_view text, int low, int high, int& number);
absl::Status ReadCheck(std::string_view text, bool& checked);

// 200 times the logit of the expected score.
int Centipawns(const SearchReport::Line& line);
// Negative if the chooser loses, and 0 without a proof. Under rules with steps,
// it counts turns.
int MovesToMate(const Game& game, const SearchReport::Line& line);

}  // namespace wildzero
