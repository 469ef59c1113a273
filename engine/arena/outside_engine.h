// What outside engines have in common, whichever protocol they speak.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/arena/player.h"
#include "engine/messages/settings.h"
#include "engine/util/text.h"

namespace wildzero {

inline constexpr absl::Duration kStartPatience = absl::Seconds(20);

// How long to wait for a move before the engine is given up.
absl::Duration PatienceFor(const Allowance& allowance, Color side);

// The engine's own spelling of an option.
absl::StatusOr<std::string> OptionAmong(const std::vector<std::string>& names,
                                        std::string_view typed);

// The one of an engine's `names` that means `variant`, or else has its rules.
// "" if it lists none and the rules are orthodox. An error offers `option`.
absl::StatusOr<std::string> NameAmong(const std::vector<std::string>& names,
                                      const Variant& variant,
                                      std::string_view option);

template <typename Engine>
PlayerFactory OutsidePlayer(std::string command, VariantPtr variant,
                            std::vector<KeyValue> options) {
  return [command = std::move(command), variant = std::move(variant),
          options =
              std::move(options)]() -> absl::StatusOr<std::unique_ptr<Player>> {
    auto engine = std::make_unique<Engine>(command, variant, options);
    RETURN_IF_ERROR(In("the engine " + Quote(command), engine->Start()));
    return engine;
  };
}

}  // namespace wildzero
