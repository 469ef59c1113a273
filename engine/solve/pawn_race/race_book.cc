#include "engine/solve/pawn_race/race_book.h"

#include <algorithm>
#include <cstring>

#include "engine/util/checksum.h"
#include "engine/util/compression.h"
#include "engine/util/status.h"

namespace wildzero {
namespace {

// It holds pages. Each is a PageHeader and its sorted entries, compressed.
constexpr Envelope kBookFile = {"WZRB", 2, "pawn race"};
constexpr std::string_view kExtension = ".wzrace";
constexpr size_t kMostBytes = size_t{1} << 28;

struct PageHeader {
  Bits64 white_pawns;
  uint64_t bytes;
};

template <typename T>
std::string_view BytesOf(std::span<T> objects) {
  return {reinterpret_cast<const char*>(objects.data()), objects.size_bytes()};
}

Bits64 PawnsOf(const Position<Bits64>& position, Color color) {
  return position.by_color[color] ^ position.Royals(color);
}

RaceEntry EntryOf(const Position<Bits64>& position, Action move) {
  return {PawnsOf(position, kBlack),
          static_cast<uint32_t>(position.side << 16 |
                                First(position.Royals(kWhite)) << 8 |
                                First(position.Royals(kBlack))),
          move.bits()};
}

}  // namespace

RaceBook RaceBook::Read(std::span<const Path> folders,
                        const std::string& fingerprint) {
  RaceBook book;
  for (const Path& folder : folders) {
    for (const Path& file : ListDirectory(folder, kExtension)) {
      if (!file.filename().string().starts_with(fingerprint)) continue;
      const std::string sealed = ReadFile(file, kMostBytes).value_or("");
      std::string_view pages = kBookFile.Open(sealed).value_or("");
      for (PageHeader header{}; pages.size() >= sizeof(header);) {
        std::memcpy(&header, pages.data(), sizeof(header));
        const std::string_view page =
            pages.substr(sizeof(header), header.bytes);
        book.packed_pages_.emplace(header.white_pawns, page);
        pages.remove_prefix(sizeof(header) + page.size());
      }
    }
  }
  return book;
}

absl::Status RaceBook::Write(const Path& folder, const std::string& fingerprint,
                             const Position<Bits64>& root) {
  std::string pages;
  for (auto& [white_pawns, entries] : added_) {
    std::ranges::sort(entries);
    const std::string page =
        Compress(BytesOf(std::span(entries)), kTightCompression);
    const PageHeader header{white_pawns, page.size()};
    absl::StrAppend(&pages, BytesOf(std::span(&header, 1)), page);
  }
  RETURN_IF_ERROR(MakeDirectories(folder));
  return WriteFileAtomically(
      folder /
          absl::StrCat(fingerprint, "-", absl::Hex(root.Key()), kExtension),
      kBookFile.Seal(pages));
}

void RaceBook::Add(const Position<Bits64>& position, Action move) {
  added_[PawnsOf(position, kWhite)].push_back(EntryOf(position, move));
}

std::optional<Action> RaceBook::Find(const Position<Bits64>& position) const {
  const RaceEntry wanted = EntryOf(position, Action(0));
  for (auto [page, end] = packed_pages_.equal_range(PawnsOf(position, kWhite));
       page != end; ++page) {
    const std::string bytes = Decompress(page->second, kMostBytes).value_or("");
    std::vector<RaceEntry> entries(bytes.size() / sizeof(RaceEntry));
    bytes.copy(reinterpret_cast<char*>(entries.data()),
               entries.size() * sizeof(RaceEntry));
    const auto entry = std::ranges::lower_bound(entries, wanted);
    if (entry != entries.end() && entry->black_pawns == wanted.black_pawns &&
        entry->kings == wanted.kings)
      return Action(entry->move);
  }
  return std::nullopt;
}

}  // namespace wildzero
