// Checks a variant's rules and compiles them.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/rules/rules.h"
#include "proto/variant.pb.h"

namespace wildzero {

// `spec` has inherited from its parent already. Errors name their field.
absl::StatusOr<Rules> CompileRules(proto::Variant spec, Shape shape = 0);

// Every field of `spec` that holds a region, outside its colour blocks.
std::vector<google::protobuf::RepeatedPtrField<std::string>*> RegionsOf(
    proto::Variant& spec);

// Equal for variants that differ only in names, notation and start position,
// which can therefore share nets and games.
std::string Fingerprint(const proto::Variant& spec);

}  // namespace wildzero
