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

int Differ(const google::protobuf::Message& a,
           const google::protobuf::Message& b) {
  return CanonicalText(a) == CanonicalText(b) ? 0 : 1;
}

int Distance(const proto::Variant& a, const proto::Variant& b) {
  int distance = std::abs(a.pieces_size() - b.pieces_size());
  for (int i = 0; i < std::min(a.pieces_size(), b.pieces_size()); ++i)
    distance += Differ(a.pieces(i), b.pieces(i));
  distance += Differ(a.check(), b.check()) + Differ(a.drops(), b.drops()) +
              Differ(a.win(), b.win()) + Differ(a.white(), b.white()) +
              Differ(a.start(), b.start()) + Differ(a.teams(), b.teams());
  // These change every move of a game.
  distance += 2 * (Differ(a.captures(), b.captures()) +
                   Differ(a.dice(), b.dice()) + Differ(a.turns(), b.turns()));
  if (a.board().files() != b.board().files() ||
      a.board().ranks() != b.board().ranks())
    distance += kOtherBoard;
  if (a.teams().enabled() != b.teams().enabled() ||
      a.captures().compulsory() != b.captures().compulsory() ||
      Differ(a.hidden(), b.hidden()) > 0)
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
