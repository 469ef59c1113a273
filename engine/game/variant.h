// A variant, compiled and ready to play. engine/variants makes them.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <utility>
#include <variant>

#include "engine/rules/rules.h"
#include "engine/rules/setup.h"

namespace wildzero {

namespace proto {
class Variant;
}  // namespace proto

template <typename Bits>
struct Tables;

class Variant;
using VariantPtr = std::shared_ptr<const Variant>;

// Immutable once it is shared, and so safe to share between threads.
class Variant {
 public:
  using AnyTables = std::variant<std::unique_ptr<const Tables<Bits64>>,
                                 std::unique_ptr<const Tables<Bits128>>,
                                 std::unique_ptr<const Tables<Bits256>>>;

  struct Definition {
    std::shared_ptr<const proto::Variant> spec;
    std::string name;
    std::string pgn_name;
    std::string fingerprint;
    std::string start_fen;
    Setup model_start;
    // Null for the shapes that no gift can bring about.
    std::array<std::unique_ptr<const Rules>, kShapes> rules = {};
  };

  explicit Variant(Definition definition);
  ~Variant();

  // Its file, with all that it inherits. Only the layers that read such files
  // can look inside.
  const proto::Variant& spec() const { return *definition_.spec; }
  const std::string& name() const { return definition_.name; }
  // What other programs call it in PGN, or "" if they do not know it.
  const std::string& pgn_name() const { return definition_.pgn_name; }
  const std::string& fingerprint() const { return definition_.fingerprint; }

  // `shape` must be one that the gifts can bring about.
  const Rules& rules(Shape shape = 0) const {
    return *definition_.rules[shape];
  }
  const AnyTables& tables(Shape shape = 0) const { return tables_[shape]; }
  template <typename Bits>
  const Tables<Bits>& TablesOf(Shape shape) const {
    return *std::get<std::unique_ptr<const Tables<Bits>>>(tables_[shape]);
  }

  // The file's own start position, as it is written, and on its first board.
  const std::string& start_fen() const { return definition_.start_fen; }
  const Setup& model_start() const { return definition_.model_start; }
  // The kinds that are on the board in it.
  KindSet native_kinds() const { return native_kinds_; }

  // The FEN that every game starts from, or "" if starts differ.
  const std::string& FixedStart() const { return fixed_start_; }
  void FixStart(std::string fen) { fixed_start_ = std::move(fen); }

 private:
  Definition definition_;
  std::array<AnyTables, kShapes> tables_;
  KindSet native_kinds_ = 0;
  std::string fixed_start_;
};

}  // namespace wildzero
