// An outside engine as a player.
#pragma once

#include <string>
#include <vector>

#include "engine/arena/player.h"
#include "engine/messages/settings.h"

namespace wildzero {

// Asks for `variant` by whichever of its names the engine lists, unless
// `options` set UCI_Variant. An engine that fails is restarted for the next
// game.
PlayerFactory UciPlayer(std::string command, VariantPtr variant,
                        std::vector<KeyValue> options);

}  // namespace wildzero
