#include "engine/solve/pawn_race/race_book.h"

#include <algorithm>
#include <cstring>

#include "engine/util/checksum.h"
#include "engine/util/compression.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

// It holds the sorted entries, compressed.
constexpr Envelope kBookFile = {"WZRB", 1, "pawn race"};
constexpr std::string_view kExtension = ".wzrace";
constexpr size_t kMostBytes = size_t{1} << 30;

}  // namespace

RaceBook::Placement RaceBook::PlacementOf(const Position<Bits64>& position) {
  const auto pawns = [&](Color color) {
    return position.by_color[color] ^ position.Royals(color);
  };
  return {pawns(kWhite), pawns(kBlack),
          static_cast<uint64_t>(position.side << 16 |
                                First(position.Royals(kWhite)) << 8 |
                                First(position.Royals(kBlack)))};
}

RaceBook RaceBook::Read(std::span<const Path> folders,
                        const std::string& fingerprint) {
  RaceBook book;
  std::vector<Entry>& entries = book.entries_;
  for (const Path& folder : folders) {
    for (const Path& file : ListDirectory(folder, kExtension)) {
      if (!file.filename().string().starts_with(fingerprint)) continue;
      const std::string sealed = ReadFile(file, kMostBytes).value_or("");
      const std::string bytes =
          Decompress(kBookFile.Open(sealed).value_or(""), kMostBytes)
              .value_or("");
      const ptrdiff_t known = std::ssize(entries);
      entries.resize(known + bytes.size() / sizeof(Entry));
      bytes.copy(reinterpret_cast<char*>(entries.data() + known),
                 (entries.size() - known) * sizeof(Entry));
      std::inplace_merge(entries.begin(), entries.begin() + known,
                         entries.end());
    }
  }
  return book;
}

absl::Status RaceBook::Write(const Path& folder, const std::string& fingerprint,
                             const Position<Bits64>& root) {
  std::ranges::sort(entries_);
  const std::string_view bytes(reinterpret_cast<const char*>(entries_.data()),
                               entries_.size() * sizeof(Entry));
  RETURN_IF_ERROR(MakeDirectories(folder));
  return WriteFileAtomically(
      folder /
          absl::StrCat(fingerprint, "-", absl::Hex(root.Key()), kExtension),
      kBookFile.Seal(Compress(bytes, kTightCompression)));
}

std::optional<Action> RaceBook::Find(const Position<Bits64>& position) const {
  const Placement placement = PlacementOf(position);
  const auto entry =
      std::ranges::lower_bound(entries_, placement, {}, &Entry::placement);
  if (entry == entries_.end() || entry->placement != placement)
    return std::nullopt;
  return Action(static_cast<uint32_t>(entry->move));
}

}  // namespace wildzero
