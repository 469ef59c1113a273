#include "trainer/store/database.h"

#include <sqlite3.h>

#include <cerrno>

#include "engine/util/status.h"

namespace wildzero {
namespace {

constexpr int kBusyTimeoutMs = 10000;

void Bind(sqlite3_stmt* statement,
          std::initializer_list<Database::Value> values) {
  for (int index = 1; const Database::Value& value : values) {
    if (const auto* text = std::get_if<std::string_view>(&value)) {
      sqlite3_bind_text(statement, index++, text->empty() ? "" : text->data(),
                        static_cast<int>(text->size()), nullptr);
    } else {
      sqlite3_bind_int64(statement, index++, std::get<int64_t>(value));
    }
  }
}

}  // namespace

void Database::Closer::operator()(sqlite3* connection) const {
  sqlite3_close_v2(connection);
}
void Database::Closer::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

absl::StatusOr<Database> Database::Open(const Path& path, bool read_only) {
  Database database;
  database.path_ = path;
  sqlite3* connection = nullptr;
  // Even a reader may have to roll back what a killed writer left.
  const int flags =
      SQLITE_OPEN_READWRITE | (read_only ? 0 : SQLITE_OPEN_CREATE);
  const int code = sqlite3_open_v2(path.c_str(), &connection, flags, nullptr);
  database.connection_.reset(connection);
  if (code != SQLITE_OK) return database.LastError();
  sqlite3_busy_timeout(connection, kBusyTimeoutMs);
  return database;
}

absl::Status Database::LastError() const {
  const int code = sqlite3_errcode(connection_.get());
  if (code == SQLITE_IOERR && sqlite3_system_errno(connection_.get()) == EFBIG)
    return absl::ErrnoToStatus(EFBIG, "cannot write " + path_.string());
  if (code == SQLITE_READONLY) {
    return absl::PermissionDeniedError(
        path_.string() + " is read-only, or was moved or deleted");
  }
  const bool damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB;
  return {
      damaged ? absl::StatusCode::kDataLoss : absl::StatusCode::kUnavailable,
      absl::StrCat(path_.string(), ": ", sqlite3_errmsg(connection_.get()))};
}

absl::StatusOr<std::vector<Database::Row>> Database::Query(
    std::string_view sql, std::initializer_list<Value> values) {
  auto& cached = statements_[sql];
  if (cached == nullptr) {
    sqlite3_stmt* fresh = nullptr;
    sqlite3_prepare_v2(connection_.get(), sql.data(),
                       static_cast<int>(sql.size()), &fresh, nullptr);
    if (fresh == nullptr) return LastError();
    cached.reset(fresh);
  }
  sqlite3_stmt* statement = cached.get();
  Bind(statement, values);
  std::vector<Row> rows;
  int code = SQLITE_OK;
  while ((code = sqlite3_step(statement)) == SQLITE_ROW) {
    Row& row = rows.emplace_back();
    for (int i = 0; i < sqlite3_column_count(statement); ++i) {
      row.push_back(sqlite3_column_int64(statement, i));
    }
  }
  const absl::Status status =
      code == SQLITE_DONE ? absl::OkStatus() : LastError();
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);
  RETURN_IF_ERROR(status);
  return rows;
}

absl::Status Database::Run(std::string_view sql,
                           std::initializer_list<Value> values) {
  return Query(sql, values).status();
}

absl::Status Database::Transact(absl::FunctionRef<absl::Status()> work) {
  RETURN_IF_ERROR(Run("BEGIN IMMEDIATE"));
  absl::Status status = work();
  if (status.ok()) status = Run("COMMIT");
  if (!status.ok()) Run("ROLLBACK").IgnoreError();
  return status;
}

}  // namespace wildzero
