// Finds variants: those built into the program, and users' files.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/game/variant.h"
#include "engine/util/file.h"
#include "engine/util/random.h"
#include "proto/variant.pb.h"

namespace wildzero {

inline constexpr std::string_view kDefaultVariant = "chess";
inline constexpr std::string_view kDefaultTeamVariant = "bughouse";

// As their files state them, without what they inherit. Sorted by name.
const std::vector<proto::Variant>& ShippedVariants();

// Whether `name` is the variant's name, one of its aliases, or its UCI or PGN
// name, ignoring case, spaces, '-' and '_'.
bool AnswersTo(const proto::Variant& spec, std::string_view name);

// The shipped variant that free text such as "FICS rated atomic game" names,
// or the default one.
std::string VariantNamedIn(std::string_view text);

absl::StatusOr<VariantPtr> LoadShippedVariant(std::string_view name);

// Takes a shipped variant's name, or the path of a file.
absl::StatusOr<VariantPtr> LoadVariant(std::string_view name_or_path);

// `path` names `text` in errors, and is where a parent's file is looked for.
absl::StatusOr<VariantPtr> ParseVariant(std::string_view text,
                                        const Path& path);

// For a variant that stands for one of several, a random one; else itself.
absl::StatusOr<VariantPtr> DrawVariant(VariantPtr variant, Random& random);

}  // namespace wildzero
