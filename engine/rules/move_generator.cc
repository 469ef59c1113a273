#include "engine/rules/move_generator.h"

#include "engine/board/width_dispatch.h"
#include "engine/rules/generator.h"

namespace wildzero {
namespace {

struct ListSink {
  static constexpr bool kJudges = false;
  void Add(Action move) { list.push_back(move); }
  template <typename Bits>
  void AddAll(Action pattern, Bits targets) {
    list.AddTargets(pattern, targets);
  }
  bool found() const { return !list.empty(); }
  static bool done() { return false; }

  ActionList& list;
};

template <bool StopsAtFirst>
struct CountSink {
  static constexpr bool kJudges = false;
  void Add(Action /*move*/) { ++count; }
  template <typename Bits>
  void AddAll(Action /*pattern*/, Bits targets) {
    count += Count(targets);
  }
  bool found() const { return count > 0; }
  bool done() const { return StopsAtFirst && found(); }

  int count = 0;
};

struct PseudoLegalSink : ListSink {
  static constexpr bool kJudges = true;
  static bool found() { return false; }
  static KindSet movers() { return ~KindSet{0}; }
  static bool Allows(Action /*move*/) { return true; }
  static bool IsInCheck() { return false; }
  static bool Exposes(Square /*king*/, Square /*square*/) { return false; }
  template <typename Bits>
  static Bits Victims(Bits usual) {
    return usual;
  }
  template <typename Bits>
  static void Adjust(Kind /*kind*/, Square /*from*/, Reach<Bits>& /*reach*/) {}
};

template <typename Bits>
[[gnu::noinline]] int CountWithParts(const Position<Bits>& position) {
  ActionList moves;
  WithParts<Bits>::GenerateMoves(position, moves);
  return static_cast<int>(moves.size());
}

template <typename Bits, typename Sink>
void Fill(const Position<Bits>& position, Sink& sink) {
  WithBestInstructionsFor<Bits>([&] { Generator(position, sink).Generate(); });
}

}  // namespace

template <typename Bits>
void GenerateUsualMoves(const Position<Bits>& position, ActionList& moves) {
  moves.clear();
  ListSink sink{moves};
  Fill(position, sink);
}

template <typename Bits>
void GeneratePseudoLegalMoves(const Position<Bits>& position,
                              ActionList& moves) {
  moves.clear();
  PseudoLegalSink sink{{moves}};
  Generator(position, sink).Generate();
}

template <typename Bits>
void GenerateMoves(const Position<Bits>& position, ActionList& moves) {
  if (position.tables->has_parts) [[unlikely]]
    return WithParts<Bits>::GenerateMoves(position, moves);
  GenerateUsualMoves(position, moves);
}

template <typename Bits>
int CountMoves(const Position<Bits>& position) {
  if (position.tables->has_parts) [[unlikely]]
    return CountWithParts(position);
  CountSink<false> sink;
  Fill(position, sink);
  return sink.count;
}

template <typename Bits>
bool HasMove(const Position<Bits>& position) {
  const bool has_parts = position.tables->has_parts;
  if (has_parts && (position.memory.wall_due ||
                    position.rules(position.side).move_source)) [[unlikely]]
    return CountWithParts(position) > 0;
  CountSink<true> sink;
  Fill(position, sink);
  return sink.found() || (has_parts && CountWithParts(position) > 0);
}

template void GenerateMoves(const Position<Bits64>&, ActionList&);
template void GenerateMoves(const Position<Bits128>&, ActionList&);
template void GenerateMoves(const Position<Bits256>&, ActionList&);
template void GenerateUsualMoves(const Position<Bits64>&, ActionList&);
template void GenerateUsualMoves(const Position<Bits128>&, ActionList&);
template void GenerateUsualMoves(const Position<Bits256>&, ActionList&);
template void GeneratePseudoLegalMoves(const Position<Bits64>&, ActionList&);
template void GeneratePseudoLegalMoves(const Position<Bits128>&, ActionList&);
template void GeneratePseudoLegalMoves(const Position<Bits256>&, ActionList&);
template int CountMoves(const Position<Bits64>&);
template int CountMoves(const Position<Bits128>&);
template int CountMoves(const Position<Bits256>&);
template bool HasMove(const Position<Bits64>&);
template bool HasMove(const Position<Bits128>&);
template bool HasMove(const Position<Bits256>&);

}  // namespace wildzero
