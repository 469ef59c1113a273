#include "engine/protocol/xboard_clock.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"

namespace wildzero {
namespace {

constexpr double kLargest = 1e9;

// A clock may have run past zero.
std::optional<double> Number(std::string_view text) {
  double number = 0;
  if (!absl::SimpleAtod(text, &number) || !std::isfinite(number))
    return std::nullopt;
  return std::clamp(number, 0.0, kLargest);
}

}  // namespace

bool XboardClock::Knows(std::string_view command) {
  constexpr std::string_view kCommands[] = {"level", "st", "sd", "nps", "time"};
  return std::ranges::count(kCommands, command) > 0;
}

// Such as "level 40 2:30 0.5".
bool XboardClock::SetLevel(Words words) {
  if (words.size() != 4) return false;
  const std::pair<std::string_view, std::string_view> base =
      absl::StrSplit(words[2], ':');
  const std::optional<double> moves = Number(words[1]);
  const std::optional<double> minutes = Number(base.first);
  const std::optional<double> increment = Number(words[3]);
  if (!moves || !minutes || !increment) return false;
  moves_per_period_ = static_cast<int>(*moves);
  left_ = period_ =
      absl::Minutes(*minutes) + absl::Seconds(Number(base.second).value_or(0));
  increment_ = absl::Seconds(*increment);
  move_time_.reset();
  return true;
}

bool XboardClock::Set(Words words) {
  if (words[0] == "level") return SetLevel(words);
  const std::optional<double> number =
      Number(words.size() == 2 ? words[1] : "");
  if (!number) return false;
  if (words[0] == "st") move_time_ = absl::Seconds(*number);
  if (words[0] == "sd") depth_ = std::llround(*number);
  if (words[0] == "nps") node_rate_ = *number;
  if (words[0] == "time") left_ = absl::Milliseconds(10 * *number);
  return true;
}

void XboardClock::NewGame() {
  left_ = period_;
  depth_.reset();
  node_rate_ = 0;
}

SearchLimits XboardClock::Limits(int moves, absl::Duration overhead) const {
  if (node_rate_ > 0) overhead = absl::ZeroDuration();
  const int to_go = moves_per_period_ == 0
                        ? 0
                        : moves_per_period_ - moves % moves_per_period_;
  SearchLimits limits;
  if (move_time_) {
    limits.time = std::max(*move_time_ - overhead, *move_time_ / 2);
  } else {
    limits.UseClock(left_ - overhead, increment_, to_go);
  }
  if (node_rate_ > 0) {
    const absl::Duration time = limits.steady_time();
    limits = {std::llround(absl::ToDoubleSeconds(time) * node_rate_)};
  }
  limits.depth = depth_.value_or(limits.depth);
  return limits;
}

}  // namespace wildzero
