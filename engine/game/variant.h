// A variant, loaded and ready to play.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <variant>

#include "absl/status/statusor.h"
#include "engine/net/feature_set.h"
#include "engine/rules/rules.h"
#include "engine/rules/setup.h"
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
  // `shape` must be one that the gifts can bring about.
  const Rules& rules(Shape shape = 0) const { return *rules_[shape]; }
  const FeatureSet& features() const { return features_; }
  const AnyTables& tables(Shape shape = 0) const { return tables_[shape]; }
  template <typename Bits>
  const Tables<Bits>& TablesOf(Shape shape) const {
    return *std::get<std::unique_ptr<const Tables<Bits>>>(tables_[shape]);
  }

  // The file's own start position, on its first board.
  const Setup& model_start() const { return model_start_; }
  // The kinds that are on the board in it.
  KindSet native_kinds() const { return native_kinds_; }

  // The FEN that every game starts from, or "" if starts differ.
  const std::string& FixedStart() const { return fixed_start_; }

 private:
  using RulesByShape = std::array<std::unique_ptr<const Rules>, kShapes>;

  Variant(const proto::Variant& spec, RulesByShape rules);

  proto::Variant spec_;
  std::string fingerprint_;
  RulesByShape rules_;
  FeatureSet features_;
  std::array<AnyTables, kShapes> tables_;
  Setup model_start_;
  KindSet native_kinds_ = 0;
  std::string fixed_start_;
};

}  // namespace wildzero
