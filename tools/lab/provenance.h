// What, besides its job, made a result: work is reused only if this is the
// same.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "trainer/coordinator/run_plan.h"

namespace wildzero {

std::string HostName();

// Of a run's settings, those that shape its nets.
proto::RunConfig TrainingSettings(proto::RunConfig config);
// Such as "net:{width:64}", or "the defaults".
std::string SettingsText(const google::protobuf::Message& settings);

// Equal for plans that would train alike in a new run, whatever their budgets.
// Here and below, a plan has one variant, and `initial` is the hash of the net
// that it begins from, or "".
std::string RecipeOf(const RunPlan& plan, const std::string& initial);

// Whether they have the same rules and the same start.
bool IsSameGame(const proto::Variant& stored, const Variant& variant);

// What keeps the plan's run from giving it a net, such as "another start". ""
// if the run trains the variant as the plan asks, or has yet to begin it.
absl::StatusOr<std::string> MismatchOf(const RunPlan& plan,
                                       const std::string& initial);

// The net from which the lab began the plan's variant in its run.
absl::Status WriteInitialNet(const RunPlan& plan, const std::string& initial);
std::string ReadInitialNet(const RunPlan& plan);

}  // namespace wildzero
