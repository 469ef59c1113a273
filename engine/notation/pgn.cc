#include "engine/notation/pgn.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "engine/game/catalog.h"
#include "engine/notation/move_text.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr size_t kLineWidth = 79;

std::string OnOneLine(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, absl::ascii_iscntrl, ' ');
  return line;
}

PgnTags AllTags(const Playthrough& play, Result result, const PgnTags& given) {
  const proto::Variant& spec = play.variant()->spec();
  PgnTags tags = {
      {"Event", "?"},
      {"Site", "?"},
      {"Date", "????.??.??"},
      {"Round", "?"},
      {"White", "?"},
      {"Black", "?"},
      {"Result", std::string(ResultText(result))},
      {"Variant", spec.has_pgn_name() ? spec.pgn_name() : spec.name()}};
  // Other programs know the start only of a variant that has a PGN name.
  if (play.start_fen() != play.variant()->FixedStart() ||
      !spec.has_pgn_name()) {
    tags.insert(tags.end(), {{"SetUp", "1"}, {"FEN", play.start_fen()}});
  }
  for (const auto& tag : given) {
    const auto known =
        std::ranges::find(tags, tag.first, &PgnTags::value_type::first);
    if (known == tags.end()) {
      tags.push_back(tag);
    } else {
      known->second = tag.second;
    }
  }
  return tags;
}

std::vector<std::string> MoveWords(const Playthrough& play) {
  std::vector<std::string> words;
  const std::unique_ptr<Game> game = play.start().Clone();
  int numbered = 0;
  for (const Action action : play.actions()) {
    std::string number;
    if (game->move_number() != numbered) {
      numbered = game->move_number();
      number = absl::StrCat(numbered, game->mover() == kWhite ? ". " : "... ");
    }
    words.push_back(number + SanText(*game, action));
    game->Apply(action);
  }
  return words;
}

absl::StatusOr<Playthrough> ReplayAs(VariantPtr variant,
                                     const PgnReader& reader,
                                     const PgnGame& game) {
  std::string fen(game.Tag("FEN"));
  if (fen.empty()) fen = variant->spec().start().fen();
  ASSIGN_OR_RETURN(Playthrough play,
                   In(reader.Where(game, game.line),
                      Playthrough::From(std::move(variant), fen)));
  for (const PgnGame::Move& move : game.moves) {
    const absl::StatusOr<Action> action = ParseAction(play.game(), move.text);
    if (!action.ok()) {
      return In(absl::StrCat(reader.Where(game, move.line), ", move ",
                             play.game().move_number()),
                action.status());
    }
    play.Apply(*action);
  }
  return play;
}

}  // namespace

std::string WritePgn(const Playthrough& play, Result result,
                     const PgnTags& tags, std::string_view remark) {
  std::string text;
  for (const auto& [name, value] : AllTags(play, result, tags)) {
    absl::StrAppend(
        &text, "[", name, " \"",
        absl::StrReplaceAll(OnOneLine(value), {{"\\", "\\\\"}, {"\"", "\\\""}}),
        "\"]\n");
  }
  std::vector<std::string> words = MoveWords(play);
  if (!remark.empty()) {
    words.push_back("{" + absl::StrReplaceAll(OnOneLine(remark), {{"}", ")"}}) +
                    "}");
  }
  words.emplace_back(ResultText(result));
  size_t column = kLineWidth;
  for (const std::string& word : words) {
    const bool fits = column + 1 + word.size() <= kLineWidth;
    absl::StrAppend(&text, fits ? " " : "\n", word);
    column = (fits ? column + 1 : 0) + word.size();
  }
  return text + "\n\n";
}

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
  if (given_ != nullptr && (!tagged || AnswersTo(given_->spec(), tag))) {
    return ReplayAs(given_, reader, game);
  }
  const std::string name =
      tagged ? std::string(tag) : VariantNamedIn(game.Tag("Event"));
  ASSIGN_OR_RETURN(VariantPtr variant,
                   In(reader.Where(game, game.line), Shipped(name)));
  absl::StatusOr<Playthrough> play = ReplayAs(std::move(variant), reader, game);
  if (play.ok() || tagged) return play;
  // An event such as the Capablanca Memorial only sounds like a variant.
  ASSIGN_OR_RETURN(variant, Shipped(kDefaultVariant));
  absl::StatusOr<Playthrough> orthodox = ReplayAs(variant, reader, game);
  return orthodox.ok() ? std::move(orthodox) : std::move(play);
}

}  // namespace wildzero
