// How one side's pieces move, promote and are dropped.
#pragma once

#include "engine/variants/import/side_view.h"

namespace wildzero {

// Regions are written as that side sees the board.
void TranslatePiece(const SideView& side, const Form& form,
                    proto::Piece& piece);

// `region` as entries of a variant file, flipped for Black.
void WriteRegion(const Geometry& board, Bits128 region, Color color,
                 google::protobuf::RepeatedPtrField<std::string>& entries);

}  // namespace wildzero
