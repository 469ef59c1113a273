// Files of positions in EPD.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "engine/util/line_reader.h"

namespace wildzero {

struct EpdRecord {
  std::string fen;
  std::vector<std::string> operations;  // Such as "D1 20" or "bm e4".
  int line = 0;
};

// Whether a file is EPD rather than PGN, by its name or else its first line.
bool HoldsPositions(const Path& path);

inline constexpr int kDeepestPerft = 30;

struct PerftCount {
  int depth;
  uint64_t nodes;
};

// The record's operations that are like "D2 400".
absl::StatusOr<std::vector<PerftCount>> PerftCounts(const EpdRecord& record);

// Calls `visit` for each record, and puts the file and line before its error.
// Skips blank lines, and those that start with # or %.
absl::Status ForEachEpdRecord(
    LineReader lines, absl::FunctionRef<absl::Status(const EpdRecord&)> visit);

}  // namespace wildzero
