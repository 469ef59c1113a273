#include "tools/engine/nearest_net.h"

#include <limits>
#include <string>

#include "engine/messages/textproto.h"
#include "engine/nn/sparse/borrowed_net.h"
#include "engine/variants/catalog.h"
#include "proto/variant.pb.h"

namespace wildzero {
namespace {

// Each outweighs all the lesser differences together.
constexpr int kOtherBoard = 100;
constexpr int kOtherTurns = 200;

// A rule that must be unlearnt counts for more than one that is new.
int Differ(const google::protobuf::Message& lent,
           const google::protobuf::Message& wanted) {
  if (CanonicalText(lent) == CanonicalText(wanted)) return 0;
  return lent.ByteSizeLong() == 0 ? 1 : 2;
}

int Distance(const proto::Variant& lent, const proto::Variant& wanted) {
  int distance = std::max(wanted.pieces_size() - lent.pieces_size(), 0) +
                 (lent.pieces_size() > wanted.pieces_size() ? 1 : 0);
  for (int i = 0; i < std::min(lent.pieces_size(), wanted.pieces_size()); ++i)
    distance += Differ(lent.pieces(i), wanted.pieces(i));
  distance +=
      Differ(lent.check(), wanted.check()) +
      Differ(lent.drops(), wanted.drops()) + Differ(lent.win(), wanted.win()) +
      Differ(lent.white(), wanted.white()) +
      Differ(lent.start(), wanted.start()) +
      Differ(lent.teams(), wanted.teams()) + Differ(lent.dice(), wanted.dice());
  // These change every move of a game.
  distance += 3 * (Differ(lent.captures(), wanted.captures()) +
                   Differ(lent.turns(), wanted.turns()) +
                   Differ(lent.walls(), wanted.walls()));
  if (lent.board().alice() != wanted.board().alice()) distance += 3;
  if (lent.board().files() != wanted.board().files() ||
      lent.board().ranks() != wanted.board().ranks())
    distance += kOtherBoard;
  if (lent.teams().enabled() != wanted.teams().enabled() ||
      lent.dice().worst_move() != wanted.dice().worst_move() ||
      lent.captures().compulsory() != wanted.captures().compulsory() ||
      Differ(lent.hidden(), wanted.hidden()) > 0)
    distance += kOtherTurns;
  return distance;
}

// It goes by the variants that the files are named for, and reads only one.
KnownNet NearestWithin(const Variant& variant, int least, const Path& folder) {
  KnownNet nearest{nullptr};
  for (const Path& file : ListDirectory(folder, kNetExtension)) {
    const auto named = LoadShippedVariant(file.stem().string());
    if (!named.ok()) continue;
    const int distance = Distance((*named)->spec(), variant.spec());
    if (distance >= least) continue;
    least = distance;
    nearest.file = file;
  }
  nearest.net = Net::Read(nearest.file).value_or(nullptr);
  return nearest;
}

}  // namespace

NetPtr NearestShippedNet(const Variant& variant) {
  const FoundNets own = NetsIn(std::string(kShipped), variant);
  return own.nets.empty()
             ? NearestWithin(variant, kOtherBoard, ShippedFolder()).net
             : own.nets[0].net;
}

KnownNet BorrowShippedNet(const Variant& variant, const Path& folder) {
  KnownNet known =
      NearestWithin(variant, std::numeric_limits<int>::max(), folder);
  if (known.net == nullptr || !known.net->stored().has_sparse())
    return {nullptr};
  known.net = BorrowNet(*known.net, variant).value_or(nullptr);
  known.borrowed = true;
  return known;
}

}  // namespace wildzero
