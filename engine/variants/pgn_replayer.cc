#include "engine/variants/pgn_replayer.h"

#include "engine/notation/pgn.h"
#include "engine/util/status.h"
#include "engine/util/text.h"
#include "engine/variants/catalog.h"
#include "engine/variants/pgn_variant.h"

namespace wildzero {
namespace {

bool IsOnTwoBoards(const PgnGame& game) {
  return !game.Tag("WhiteA").empty() ||
         (!game.moves.empty() && game.moves[0].seat != 0);
}

// Whether the board shows the win that the game states.
bool ShowsStatedWin(const Playthrough& play, const PgnGame& game) {
  const Outcome end = play.game().outcome();
  return end.points() > 0 && ResultText(end.result) == game.StatedResult();
}

}  // namespace

absl::StatusOr<VariantPtr> PgnReplayer::Shipped(std::string_view name) {
  const std::string key = FoldName(name);
  if (const auto found = loaded_.find(key); found != loaded_.end()) {
    return found->second;
  }
  ASSIGN_OR_RETURN(VariantPtr variant, LoadShippedVariant(name));
  return loaded_[key] = std::move(variant);
}

absl::StatusOr<Playthrough> PgnReplayer::Replay(const PgnReader& reader,
                                                const PgnGame& game) {
  RETURN_IF_ERROR(game.status);
  const std::string_view tag = game.Tag("Variant");
  const bool tagged = !tag.empty() && tag != "?";
  if (given_ != nullptr && (!tagged || AnswersTo(given_->spec(), tag) ||
                            AnswersTo(given_->spec(), WithoutShuffle(tag)))) {
    return ReplayAs(given_, reader, game);
  }
  if (!tagged) return ReplayUntagged(reader, game);
  ASSIGN_OR_RETURN(VariantPtr variant, In(reader.Where(game, game.line),
                                          Shipped(WithoutShuffle(tag))));
  return ReplayAs(std::move(variant), reader, game);
}

absl::StatusOr<Playthrough> PgnReplayer::ReplayUntagged(const PgnReader& reader,
                                                        const PgnGame& game) {
  const std::string_view event = game.Tag("Event");
  ASSIGN_OR_RETURN(VariantPtr usual, Shipped(VariantOfServerEvent(event)));
  if (IsOnTwoBoards(game) && !usual->rules().teams.enabled) {
    ASSIGN_OR_RETURN(usual, Shipped(kDefaultTeamVariant));
  }
  absl::StatusOr<Playthrough> play = ReplayAs(usual, reader, game);
  // An event such as the Capablanca Memorial only sounds like a variant, so the
  // moves must bear its name out.
  const std::string hinted = VariantNamedIn(event);
  if (hinted == kDefaultVariant || hinted == usual->name() ||
      (play.ok() && play->game().outcome().points() > 0))
    return play;
  ASSIGN_OR_RETURN(VariantPtr variant, Shipped(hinted));
  absl::StatusOr<Playthrough> other =
      ReplayAs(std::move(variant), reader, game);
  const bool fits_better =
      other.ok() && (!play.ok() || ShowsStatedWin(*other, game));
  return fits_better ? std::move(other) : std::move(play);
}

}  // namespace wildzero
