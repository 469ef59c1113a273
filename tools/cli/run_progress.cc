#include "tools/cli/run_progress.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "engine/arena/elo.h"

namespace wildzero {
namespace {

constexpr double kRateSeconds = 10;
constexpr double kSecondsPerVariant = 2;
constexpr size_t kWideTerminal = 125;

// The best net's Elo over the first that was rated.
std::string EloText(const proto::VariantStatus& variant) {
  if (std::ranges::none_of(variant.nets(), &proto::KeptNet::has_elo))
    return "-";
  return absl::StrFormat("%+.0f",
                         ChainedElo(variant.nets(), variant.best()).elo);
}

}  // namespace

std::string ShortCount(double count) {
  if (count < 999.5) return absl::StrFormat("%.0f", count);
  if (count < 999.5e3) return absl::StrFormat("%.3gk", count / 1e3);
  if (count < 999.5e6) return absl::StrFormat("%.3gM", count / 1e6);
  return absl::StrFormat("%.1fG", count / 1e9);
}

std::string Share(int64_t part, int64_t whole) {
  if (whole == 0) return "";
  return absl::StrFormat(" (%.1f%%)", 100 * static_cast<double>(part) /
                                          static_cast<double>(whole));
}

std::string LossText(float nats) {
  return nats == 0 ? "-" : absl::StrFormat("%.3f", nats);
}

void RunProgress::Update(const proto::RunStatus& status, double share_spent) {
  int64_t positions = 0;
  for (const auto& variant : status.variants())
    positions += variant.counts().positions();
  readings_.push_back({clock_.Seconds(), positions, share_spent});
  while (readings_.back().seconds - readings_.front().seconds > kRateSeconds)
    readings_.pop_front();
  if (!line_.Due()) return;

  // A terminal shows the variants in turn, and a log all of them.
  const int count = status.variants_size();
  const int turn =
      static_cast<int>(clock_.Seconds() / kSecondsPerVariant) % count;
  for (int i = 0; i < count; ++i) {
    if (line_.is_terminal() && i != turn) continue;
    line_.Show(
        Describe(status.variants(i), count > 1, line_.width() < kWideTerminal));
  }
}

std::string RunProgress::Describe(const proto::VariantStatus& variant,
                                  bool named, bool brief) const {
  const Reading& old = readings_.front();
  const Reading& now = readings_.back();
  const double rate = static_cast<double>(now.positions - old.positions) /
                      std::max(now.seconds - old.seconds, 1e-3);
  const proto::TrainingCounts& counts = variant.counts();
  const std::string start =
      absl::StrCat(named ? variant.name() + ": " : "",
                   ShortCount(static_cast<double>(counts.games())), " games");
  if (brief) {
    return absl::StrFormat("%s, %s pos/s, loss %s %s, Elo %s%s", start,
                           ShortCount(rate), LossText(counts.value_loss()),
                           LossText(counts.policy_loss()), EloText(variant),
                           TimeLeft());
  }
  return absl::StrFormat(
      "%s, %s positions/s, value loss %s (held out %s), policy loss %s (%s), "
      "Elo over net 1: %s%s",
      start, ShortCount(rate), LossText(counts.value_loss()),
      LossText(counts.held_out_value_loss()), LossText(counts.policy_loss()),
      LossText(counts.held_out_policy_loss()), EloText(variant), TimeLeft());
}

std::string RunProgress::TimeLeft() const {
  const Reading& old = readings_.front();
  const Reading& now = readings_.back();
  if (now.share_spent <= old.share_spent) return "";
  const double seconds = (1 - now.share_spent) * (now.seconds - old.seconds) /
                         (now.share_spent - old.share_spent);
  return absl::StrCat(
      ", ", absl::FormatDuration(absl::Seconds(std::round(seconds))), " left");
}

}  // namespace wildzero
