#include "tools/engine/nearest_net.h"

#include <limits>
#include <string>
#include <tuple>

#include "engine/messages/textproto.h"
#include "proto/variant.pb.h"
#include "tools/engine/known_net.h"

namespace wildzero {
namespace {

bool Differ(const google::protobuf::Message& a,
            const google::protobuf::Message& b) {
  return CanonicalText(a) != CanonicalText(b);
}

bool AreKin(const proto::Variant& a, const proto::Variant& b) {
  return a.board().files() == b.board().files() &&
         a.board().ranks() == b.board().ranks() &&
         a.teams().enabled() == b.teams().enabled() &&
         a.captures().compulsory() == b.captures().compulsory() &&
         !Differ(a.hidden(), b.hidden());
}

int Distance(const proto::Variant& a, const proto::Variant& b) {
  int distance = std::abs(a.pieces_size() - b.pieces_size());
  for (int i = 0; i < std::min(a.pieces_size(), b.pieces_size()); ++i)
    distance += Differ(a.pieces(i), b.pieces(i)) ? 1 : 0;
  for (const bool differs :
       {Differ(a.check(), b.check()), Differ(a.captures(), b.captures()),
        Differ(a.drops(), b.drops()), Differ(a.win(), b.win()),
        Differ(a.dice(), b.dice()), Differ(a.white(), b.white()),
        Differ(a.start(), b.start())})
    distance += differs ? 1 : 0;
  return distance;
}

}  // namespace

NetPtr NearestShippedNet(const Variant& variant) {
  const FoundNets own = NetsIn(std::string(kShipped), variant);
  if (!own.nets.empty()) return own.nets[0].net;
  NetPtr nearest;
  int least = std::numeric_limits<int>::max();
  for (const Path& file : ListDirectory(ShippedFolder(), kNetExtension)) {
    const NetPtr net = Net::Read(file).value_or(nullptr);
    if (net == nullptr || !AreKin(net->variant()->spec(), variant.spec()))
      continue;
    const int distance = Distance(net->variant()->spec(), variant.spec());
    if (distance < least) std::tie(nearest, least) = std::tie(net, distance);
  }
  return nearest;
}

}  // namespace wildzero
