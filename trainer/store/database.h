// A thin owner of an SQLite connection.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "engine/util/file.h"

struct sqlite3;
struct sqlite3_stmt;

namespace wildzero {

// For one thread at a time.
class Database {
 public:
  using Value = std::variant<int64_t, std::string_view>;
  using Row = std::vector<int64_t>;

  static absl::StatusOr<Database> Open(const Path& path, bool read_only);

  // Runs one statement, with `values` for its '?'s. Columns must be integers.
  absl::StatusOr<std::vector<Row>> Query(
      std::string_view sql, std::initializer_list<Value> values = {});
  absl::Status Run(std::string_view sql,
                   std::initializer_list<Value> values = {});
  // Keeps all of what `work` does, or if it fails, none.
  absl::Status Transact(absl::FunctionRef<absl::Status()> work);

 private:
  struct Closer {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  absl::Status LastError() const;

  Path path_;
  std::unique_ptr<sqlite3, Closer> connection_;
  absl::flat_hash_map<std::string, std::unique_ptr<sqlite3_stmt, Closer>>
      statements_;
};

}  // namespace wildzero
