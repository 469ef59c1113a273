// Endings for rows, lines and blocks of pieces.
#include "engine/variants/import/families.h"

namespace wildzero {

void TranslateConnections(const SideView& side, proto::Variant& rules) {
  Values& values = side.values;
  proto::Connection pattern;
  pattern.set_along_ranks(values.Switch("connectHorizontal"));
  pattern.set_along_files(values.Switch("connectVertical"));
  pattern.set_along_diagonals(values.Switch("connectDiagonal"));
  pattern.set_verdict(values.Verdict("connectValue"));
  const auto pieces = side.NamesListed("connectPieceTypes");
  pattern.mutable_pieces()->Assign(pieces.begin(), pieces.end());
  const int row = values.Number("connectN");
  const int line = values.Number("collinearN");
  const int square = values.Number("connectNxN");
  const bool has_origin = side.Region("connectRegion1") != 0;
  const bool has_chain = side.Region("connectRegion2") != 0 && has_origin;
  if (values.Has("connectPieceTypes") && pieces.empty()) return;
  values.RefuseIf(has_chain, side.Key("connectRegion1"),
                  "Fairy-Stockfish misses chains that turn left or down; for "
                  "all chains, import without the regions, and add "
                  "`win { connect { from to } }`");
  const auto add = [&]() -> proto::Connection& {
    return *rules.mutable_win()->add_connect() = pattern;
  };
  const bool has_lines = pattern.along_ranks() || pattern.along_files() ||
                         pattern.along_diagonals();
  if (row > 0 && has_lines) add().set_row(row);
  if (square > 0) add().set_square(square);
  if (line > 0 && has_lines) add().set_line(line);
}

}  // namespace wildzero
