#include "tools/cli/status_json.h"

#include <nlohmann/json.hpp>

#include "absl/time/time.h"
#include "engine/arena/elo.h"
#include "google/protobuf/text_format.h"
#include "tools/util/json_text.h"

namespace wildzero {
namespace {

using google::protobuf::FieldDescriptor;

// The fields that are present. Protobuf's own JSON would quote 64-bit numbers.
Json FieldsJson(const google::protobuf::Message& message) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  Json json = Json::object();
  for (const FieldDescriptor* field : fields) {
    Json& value = json[std::string(field->name())];
    if (field->message_type() != nullptr) {
      value = FieldsJson(reflection.GetMessage(message, field));
    } else if (field->type() == FieldDescriptor::TYPE_STRING) {
      value = reflection.GetString(message, field);
    } else {
      std::string text;
      google::protobuf::TextFormat::PrintFieldValueToString(message, field, -1,
                                                            &text);
      value = Json::accept(text) ? Json::parse(text) : Json(text);
    }
  }
  return json;
}

// Of TrainingCounts or a KeptNet. Null where none has been measured.
template <typename Message>
Json LossesJson(const Message& message) {
  const auto loss = [](float nats) { return nats > 0 ? Json(nats) : Json(); };
  return {{"value", loss(message.value_loss())},
          {"policy", loss(message.policy_loss())},
          {"held_out_value", loss(message.held_out_value_loss())},
          {"held_out_policy", loss(message.held_out_policy_loss())}};
}

Json EloJson(const proto::KeptNet& net) {
  return net.has_elo() ? Json(net.elo()) : Json();
}

Json MatchJson(const proto::KeptNet& net) {
  if (!net.has_match()) return nullptr;
  const EloEstimate gain = EstimateElo(net.match());
  return {
      {"opponent", net.opponent()},
      {"games", GamesIn(net.match())},
      {"elo", {{"value", gain.elo}, {"low", gain.low}, {"high", gain.high}}}};
}

Json VariantJson(const proto::VariantStatus& variant, const NetNamer& name_of) {
  const proto::TrainingCounts& counts = variant.counts();
  Json rejected = Json::object();
  for (const auto& [worker, games] : counts.rejected_games())
    rejected[worker] = games;
  Json kept = Json::array();
  Json best_elo;
  for (int number = 1; number <= variant.nets_size(); ++number) {
    const proto::KeptNet& net = variant.nets(number - 1);
    if (number == variant.best()) best_elo = EloJson(net);
    kept.push_back({{"net", name_of(variant, number)},
                    {"seconds", net.seconds_trained()},
                    {"positions", net.positions()},
                    {"width", net.width()},
                    {"elo", EloJson(net)},
                    {"steps", net.steps()},
                    {"hash", net.hash()},
                    {"match", MatchJson(net)},
                    {"losses", LossesJson(net)}});
  }
  // A stretch that has taken no step has measured none.
  const Json losses = counts.value_loss() > 0 || kept.empty()
                          ? LossesJson(counts)
                          : kept.back()["losses"];
  return {{"games", counts.games()},
          {"positions", counts.positions()},
          {"steps", counts.steps()},
          {"nets", variant.nets_size()},
          {"best_net", name_of(variant, variant.best())},
          {"elo", best_elo},
          {"losses", losses},
          {"fingerprint", variant.fingerprint()},
          {"initial_net", variant.initial_net()},
          {"capped", counts.capped_games()},
          {"rejected", rejected},
          {"kept", kept}};
}

Json StretchJson(const proto::Stretch& stretch) {
  Json processes = Json::array();
  for (const proto::Process& process : stretch.processes())
    processes.push_back(FieldsJson(process));
  return {
      {"began", absl::FormatTime("%Y-%m-%dT%H:%M:%SZ",
                                 absl::FromUnixSeconds(stretch.unix_seconds()),
                                 absl::UTCTimeZone())},
      {"seconds", stretch.seconds_trained()},
      {"positions", stretch.positions()},
      {"seed", stretch.config().seed()},
      {"lockstep", stretch.lockstep()},
      {"settings", FieldsJson(stretch.config())},
      {"defaults", FieldsJson(stretch.defaults())},
      {"processes", processes}};
}

}  // namespace

std::string StatusJson(const proto::RunStatus& status,
                       const NetNamer& name_of) {
  Json variants = Json::object();
  for (const proto::VariantStatus& variant : status.variants())
    variants[variant.name()] = VariantJson(variant, name_of);
  Json stretches = Json::array();
  for (const proto::Stretch& stretch : status.stretches())
    stretches.push_back(StretchJson(stretch));
  return JsonText({{"variants", variants},
                   {"workers", status.workers()},
                   {"id", status.run_id()},
                   {"seconds", status.seconds_trained()},
                   {"stretches", stretches}});
}

}  // namespace wildzero
