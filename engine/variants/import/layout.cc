#include "engine/variants/import/layout.h"

#include <memory>
#include <vector>

#include "engine/messages/textproto.h"
#include "engine/variants/import/side_view.h"
#include "engine/variants/rules_compiler.h"
#include "google/protobuf/util/message_differencer.h"

namespace wildzero {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::util::MessageDifferencer;
using Fields = std::vector<const FieldDescriptor*>;

Fields FieldsOf(const Message& message) {
  Fields fields;
  message.GetReflection()->ListFields(message, &fields);
  return fields;
}

bool AgreeOn(const Message& a, const Message& b, const FieldDescriptor* field) {
  MessageDifferencer differencer;
  differencer.set_message_field_comparison(MessageDifferencer::EQUIVALENT);
  return differencer.CompareWithFields(a, b, {field}, {field});
}

void ClearDefaults(Message& message) {
  const auto& reflection = *message.GetReflection();
  const std::unique_ptr<Message> blank(message.New());
  for (const FieldDescriptor* field : FieldsOf(message)) {
    if (field->message_type() != nullptr && field->is_repeated()) {
      for (int i = 0; i < reflection.FieldSize(message, field); ++i) {
        ClearDefaults(*reflection.MutableRepeatedMessage(&message, field, i));
      }
    } else if (AgreeOn(message, *blank, field)) {
      reflection.ClearField(&message, field);
    } else if (field->message_type() != nullptr) {
      ClearDefaults(*reflection.MutableMessage(&message, field));
    }
  }
}

// Moves the fields on which `a` and `b` agree into `shared`.
void MoveShared(Message& a, Message& b, Message& shared) {
  const auto& reflection = *a.GetReflection();
  for (const FieldDescriptor* field : FieldsOf(a)) {
    if (field->message_type() != nullptr && !field->is_repeated()) {
      MoveShared(*reflection.MutableMessage(&a, field),
                 *reflection.MutableMessage(&b, field),
                 *reflection.MutableMessage(&shared, field));
    } else if (AgreeOn(a, b, field)) {
      reflection.SwapFields(&a, &shared, {field});
      reflection.ClearField(&b, field);
    }
  }
}

// A piece that is left with something to say needs its name back.
void KeepIfChanged(proto::Piece piece, const std::string& name,
                   proto::Variant& block) {
  ClearDefaults(piece);
  if (piece.ByteSizeLong() == 0) return;
  piece.set_name(name);
  *block.add_pieces() = std::move(piece);
}

// Inside a `black` block, regions are literal.
void MakeLiteral(const Geometry& board, proto::Variant& black) {
  for (auto* entries : RegionsOf(black)) {
    SquareSet region = 0;
    for (const std::string& entry : *entries)
      region |= board.ParseRegion(entry).value_or(0);
    if (region == 0) continue;
    entries->Clear();
    WriteRegion(board, region, kBlack, *entries);
  }
}

}  // namespace

proto::Variant WithoutDefaults(proto::Variant spec) {
  ClearDefaults(spec);
  return spec;
}

proto::Variant JoinSides(const Geometry& board, proto::Variant white,
                         proto::Variant black) {
  auto white_pieces = std::exchange(*white.mutable_pieces(), {});
  auto black_pieces = std::exchange(*black.mutable_pieces(), {});
  proto::Variant spec;
  MoveShared(white, black, spec);
  for (int i = 0; i < white_pieces.size(); ++i) {
    proto::Piece& shared = *spec.add_pieces();
    MoveShared(white_pieces[i], black_pieces[i], shared);
    KeepIfChanged(white_pieces[i], shared.name(), white);
    KeepIfChanged(black_pieces[i], shared.name(), black);
  }
  MakeLiteral(board, black);
  *spec.mutable_white() = std::move(white);
  *spec.mutable_black() = std::move(black);
  return WithoutDefaults(std::move(spec));
}

}  // namespace wildzero
