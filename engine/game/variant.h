// A variant, loaded and ready to play.
#pragma once

#include <memory>
#include <string>
#include <variant>

#include "absl/status/statusor.h"
#include "engine/net/feature_set.h"
#include "engine/rules/rules.h"
#include "proto/variant.pb.h"

namespace wildzero {

template <typename Bits>
struct Tables;

class Variant;
using VariantPtr = std::shared_ptr<const Variant>;

// Immutable, and so safe to share between threads.
class Variant {
 public:
  using AnyTables = std::variant<std::unique_ptr<const Tables<Bits64>>,
                                 std::unique_ptr<const Tables<Bits128>>>;

  // `spec` has inherited from its parent already.
  static absl::StatusOr<VariantPtr> Compile(const proto::Variant& spec);
  ~Variant();

  const proto::Variant& spec() const { return spec_; }
  const std::string& name() const { return spec_.name(); }
  const std::string& fingerprint() const { return fingerprint_; }
  const Rules& rules() const { return rules_; }
  const FeatureSet& features() const { return features_; }
  const AnyTables& tables() const { return tables_; }

  // The FEN that every game starts from, or "" if starts differ.
  const std::string& FixedStart() const { return fixed_start_; }

 private:
  Variant(const proto::Variant& spec, Rules rules);

  proto::Variant spec_;
  std::string fingerprint_;
  Rules rules_;
  FeatureSet features_;
  AnyTables tables_;
  std::string fixed_start_;
};

}  // namespace wildzero
