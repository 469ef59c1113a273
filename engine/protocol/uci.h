// The engine's side of the Universal Chess Interface.
#pragma once

#include <memory>
#include <ostream>

#include "engine/protocol/conversation.h"

namespace wildzero {

// The references must outlive it.
std::unique_ptr<Protocol> NewUci(const EngineSetup& setup,
                                 std::ostream& output);

}  // namespace wildzero
