#include "engine/rules/move_generator.h"

#include "engine/rules/generator.h"
#include "engine/util/cpu_dispatch.h"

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

template <typename Bits, typename Sink>
void Fill(const Position<Bits>& position, Sink& sink) {
  WithBestInstructions([&] { Generator(position, sink).Generate(); });
}

}  // namespace

template <typename Bits>
void GenerateMoves(const Position<Bits>& position, ActionList& moves) {
  moves.clear();
  ListSink sink{moves};
  Fill(position, sink);
}

template <typename Bits>
int CountMoves(const Position<Bits>& position) {
  CountSink<false> sink;
  Fill(position, sink);
  return sink.count;
}

template <typename Bits>
bool HasMove(const Position<Bits>& position) {
  CountSink<true> sink;
  Fill(position, sink);
  return sink.found();
}

template void GenerateMoves(const Position<Bits64>&, ActionList&);
template void GenerateMoves(const Position<Bits128>&, ActionList&);
template int CountMoves(const Position<Bits64>&);
template int CountMoves(const Position<Bits128>&);
template bool HasMove(const Position<Bits64>&);
template bool HasMove(const Position<Bits128>&);

}  // namespace wildzero
