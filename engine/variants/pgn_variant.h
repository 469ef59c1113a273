// The variants that a PGN game's tags name.
#pragma once

#include <string>
#include <string_view>

namespace wildzero {

// A Variant tag such as "Atomic960" means atomic, from the game's own FEN.
std::string_view WithoutShuffle(std::string_view tag);

// The variant in an Event tag that a server wrote, as in "FICS rated atomic
// game" or "ICC w16 3 0". For any other event, the default one.
std::string VariantOfServerEvent(std::string_view event);

}  // namespace wildzero
