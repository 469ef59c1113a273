#include "engine/variants/import/importer.h"

#include <array>

#include "engine/messages/textproto.h"
#include "engine/util/status.h"
#include "engine/variants/import/combinations.h"
#include "engine/variants/import/differences.h"
#include "engine/variants/import/families.h"
#include "engine/variants/import/layout.h"
#include "engine/variants/variant_compiler.h"

namespace wildzero {
namespace {

// In the order of families.h.
constexpr auto kFamilies = std::to_array<Family*>({
    TranslateMoves,       TranslatePalaces,    TranslatePromotion,
    TranslateProgress,    TranslateRoyalty,    TranslateCastling,
    TranslateCaptures,    TranslateDrops,      TranslateGates,
    TranslateFlips,       TranslatePasses,     TranslateWalls,
    TranslateGoal,        TranslateMates,      TranslateExtinction,
    TranslateConnections, TranslateRepetition, TranslateCounting,
    TranslateMaterial,
});

// A board of one rank gets a second, of holes.
absl::StatusOr<Geometry> ReadBoard(Values& values) {
  const int ranks = values.Number("maxRank");
  const Geometry board{values.File("maxFile"), ranks == 1 ? 2 : ranks};
  if (!board.IsPossible()) {
    return BadInput(values.definition().where,
                    ": cannot import maxFile and maxRank: a board has at most ",
                    kMaxFiles, " files, and from 1 to ", kMaxSquares,
                    " squares");
  }
  return board;
}

proto::Variant TranslateSide(const SideView& side) {
  proto::Variant rules;
  for (const Form& form : side.army.forms) {
    proto::Piece& piece = *rules.add_pieces();
    piece.set_name(form.name);
    piece.set_letter(form.letter);
  }
  for (Family* translate : kFamilies) translate(side, rules);
  return WithoutDefaults(std::move(rules));
}

proto::Variant Translate(const SideView& white) {
  RefuseCombinations(white.values, white.army);
  proto::Variant white_rules = TranslateSide(white);
  proto::Variant spec = JoinSides(white.board, std::move(white_rules),
                                  TranslateSide(white.Enemy()));
  spec.set_name(white.values.definition().name);
  spec.mutable_board()->set_files(white.board.files);
  spec.mutable_board()->set_ranks(white.board.ranks);
  const std::string rights =
      CastlingLetters(white) + CastlingLetters(white.Enemy());
  spec.mutable_start()->set_fen(white.army.fen_head +
                                (rights.empty() ? "-" : rights) +
                                white.army.fen_tail);
  return spec;
}

}  // namespace

absl::StatusOr<ImportedVariant> ImportVariant(
    const std::vector<IniSection>& file, std::string_view name) {
  ASSIGN_OR_RETURN(const Definition definition, ResolveDefinition(file, name));
  Values values(definition);
  ASSIGN_OR_RETURN(const Geometry board, ReadBoard(values));
  const Army army = ReadArmy(values, board);
  if (army.forms.empty()) {
    return BadInput(definition.where,
                    ": none of the pieces in startFen is defined; define them, "
                    "or name a parent");
  }
  const SideView white{values, board, army, kWhite};
  const proto::Variant spec = Translate(white);
  ImportedVariant imported;
  RETURN_IF_ERROR(values.Finish(imported.notes));
  imported.text = PrintTextproto(spec);
  ASSIGN_OR_RETURN(imported.variant,
                   In(definition.where + ": cannot import " + definition.name,
                      CompileVariant(spec)));
  RefuseOtherRights(white, *imported.variant);
  RefuseOtherRights(white.Enemy(), *imported.variant);
  RETURN_IF_ERROR(values.status());
  NoteDifferences(white, spec, imported.notes);
  return imported;
}

}  // namespace wildzero
