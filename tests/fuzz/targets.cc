#include "tests/fuzz/targets.h"

#include <vector>

#include "absl/base/no_destructor.h"
#include "absl/log/check.h"
#include "engine/nn/net.h"
#include "engine/notation/betza.h"
#include "engine/notation/move_text.h"
#include "engine/notation/pgn.h"
#include "engine/util/checksum.h"
#include "engine/variants/catalog.h"
#include "engine/variants/import/importer.h"
#include "engine/variants/pgn_replayer.h"
#include "engine/variants/start.h"
#include "engine/variants/variant_compiler.h"

namespace wildzero::fuzz {
namespace {

constexpr int kPlies = 6;

// Plays a few moves, through text, from whatever was accepted.
void Exercise(Game& game, Evaluator* evaluator = nullptr) {
  const Encoder encoder =
      evaluator != nullptr
          ? evaluator->encoder()
          : Encoder::Create(game.variant().rules(), StandardInputs()).value();
  Random random(1);
  for (int ply = 0;
       ply < kPlies && !game.outcome().over() && !game.Legal().empty(); ++ply) {
    const ActionList choices = game.Choices();
    const Action action =
        game.Attempt(choices[RandomIndex(random, choices.size())]);
    CHECK(ParseAction(game, SanText(game, action)).ok()) << FenOf(game);
    Inputs inputs;
    MoveFeatures rows{};
    encoder.Encode(game, inputs, {choices.begin(), game.at_chance() ? 0U : 1U},
                   &rows);
    if (evaluator != nullptr) CHECK_GE(evaluator->Value(inputs).draw, 0);
    game.Apply(action);
  }
}

void Exercise(const Variant& variant, Evaluator* evaluator = nullptr) {
  Random random(1);
  Exercise(*NewGame(variant, DrawStart(variant, random)).value(), evaluator);
}

}  // namespace

void Fen(std::string_view bytes) {
  static const absl::NoDestructor kVariants([] {
    std::vector<VariantPtr> variants;
    for (const char* name :
         {"chess", "chess960", "crazyhouse", "three-check", "atomic",
          "wildebeest", "giveaway", "horde", "two-kings", "progressive",
          "worst-move", "racing-kings", "bughouse", "kriegspiel",
          "delirious-bughouse"}) {
      variants.push_back(LoadShippedVariant(name).value());
    }
    return variants;
  }());
  if (bytes.empty()) return;
  const Variant& variant =
      *(*kVariants)[static_cast<uint8_t>(bytes[0]) % kVariants->size()];
  const auto game = NewGame(variant, bytes.substr(1));
  if (!game.ok()) return;
  CHECK_EQ(FenOf(*NewGame(variant, FenOf(*(*game))).value()), FenOf(*(*game)));
  Exercise(**game);
}

void Pgn(std::string_view bytes) {
  static absl::NoDestructor<PgnReplayer> replayer(nullptr);
  PgnReader reader(LineReader::FromText(bytes, "fuzz"));
  while (const std::optional<PgnGame> game = reader.Next()) {
    const absl::StatusOr<Playthrough> play = replayer->Replay(reader, *game);
    if (!play.ok()) continue;
    PgnReader again(LineReader::FromText(
        WritePgn(*play, Result::kOngoing, {}, game->StatedResult()), "again"));
    CHECK(replayer->Replay(again, again.Next().value_or(PgnGame()))
              .value()
              .actions() == play->actions());
  }
}

void Betza(std::string_view bytes) {
  if (!ParseBetza(bytes).ok()) return;
  proto::Variant spec;
  spec.set_name("fuzz");
  spec.mutable_board()->set_files(5);
  spec.mutable_board()->set_ranks(4);
  spec.mutable_start()->set_fen("x1x1x/1x3/3X1/X1X1X w");
  proto::Piece& piece = *spec.add_pieces();
  piece.set_name("x");
  piece.set_letter("X");
  piece.set_moves(bytes);
  piece.set_cylindrical(bytes.size() % 2 == 0);
  piece.set_reflective(bytes.size() % 3 == 0);
  if (const auto variant = CompileVariant(spec); variant.ok())
    Exercise(**variant);
}

void Ini(std::string_view bytes) {
  const auto sections = ReadIni(LineReader::FromText(bytes, "fuzz"));
  if (!sections.ok() || sections->empty()) return;
  const auto imported = ImportVariant(*sections, sections->back().name);
  if (!imported.ok()) return;
  CHECK_EQ(ParseVariant(imported->text, "fuzz").value()->fingerprint(),
           imported->variant->fingerprint());
  Exercise(*imported->variant);
}

void Net(std::string_view bytes) {
  for (const std::string& file :
       {std::string(bytes), Envelope{"WZNT", 1, "net"}.Seal(bytes)}) {
    const auto net = wildzero::Net::Parse(file);
    if (net.ok()) Exercise(*(*net)->variant(), (*net)->NewEvaluator().get());
  }
}

}  // namespace wildzero::fuzz
