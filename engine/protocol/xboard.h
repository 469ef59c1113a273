// The engine's side of the XBoard protocol, version 2.
#pragma once

#include <memory>
#include <ostream>

#include "engine/protocol/conversation.h"

namespace wildzero {

// The references must outlive it.
std::unique_ptr<Protocol> NewXboard(const EngineSetup& setup,
                                    std::ostream& output);

}  // namespace wildzero
