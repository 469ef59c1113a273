// An outside engine that speaks the XBoard protocol, version 2, as a player.
#pragma once

#include <string>
#include <vector>

#include "engine/arena/player.h"
#include "engine/messages/settings.h"

namespace wildzero {

// `options` are the engine's own, or else "memory", "cores" or "variant". An
// engine that fails is restarted for the next game.
PlayerFactory XboardPlayer(std::string command, VariantPtr variant,
                           std::vector<KeyValue> options);

}  // namespace wildzero
