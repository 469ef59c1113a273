// The variants that the page offers. A request names one only by choosing among
// these, and never by a path of its own.
#pragma once

#include <string>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "engine/game/variant.h"
#include "proto/variant.pb.h"
#include "tools/util/json_text.h"
#include "tools/web/runs.h"

namespace wildzero {

// In order: those given, those saved in the folder, those of the user's runs,
// and the shipped ones. Thread-safe.
class VariantShelf {
 public:
  // The name of a text that is not saved, in errors.
  static constexpr std::string_view kDraft = "draft.textproto";

  // `runs` must outlive it.
  VariantShelf(std::vector<VariantPtr> given, const Runs& runs, Path folder)
      : given_(std::move(given)), runs_(runs), folder_(std::move(folder)) {}

  // The page opens on the first that was given or trained, or else `usual`.
  Json List(const std::string& usual) const;
  absl::StatusOr<VariantPtr> Find(const std::string& name) const;
  // Null if it has none, or that is not known.
  VariantPtr ParentOf(const std::string& name) const;

  // The parent that a text may name: a shipped variant, or a saved one.
  absl::StatusOr<VariantPtr> FindParent(const std::string& name) const;
  absl::StatusOr<std::string> SavedText(const std::string& name) const;

  // Errors begin with kDraft, and the line if that is known.
  absl::StatusOr<VariantPtr> Compile(const std::string& text) const;
  // Returns the variant's name. It overwrites only the one named `replaced`.
  absl::StatusOr<std::string> Save(const std::string& text,
                                   const std::string& replaced);

 private:
  // Empty if there is none.
  Path SavedFile(const std::string& name) const;
  // As its file states it. Empty if that cannot be read.
  proto::Variant SavedSpec(const std::string& name) const;
  std::vector<proto::Variant> TrainedSpecs() const;
  absl::Status CheckNames(const proto::Variant& stated) const;

  const std::vector<VariantPtr> given_;
  const Runs& runs_;
  const Path folder_;
  absl::Mutex saving_;
};

}  // namespace wildzero
