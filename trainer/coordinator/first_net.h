// The net that a variant's training begins from.
#pragma once

#include <map>
#include <string>

#include "engine/nn/net.h"
#include "trainer/coordinator/run_plan.h"

namespace wildzero {

// The file that `net.module` names. An error if it is not that of
// `net.module_hash`.
absl::StatusOr<std::string> ReadModule(const proto::NetConfig& config);
// If there is a `net.module`, fills in its hash and the architecture.
absl::Status PinModule(proto::RunConfig& config);

// `given` if that is not null, or else the module's. Null stands for random
// weights.
absl::StatusOr<NetPtr> FirstNet(const NetPtr& given,
                                const proto::NetConfig& config,
                                const VariantPtr& variant);
// By name, for those of the plan's variants that have one and have yet to
// begin. `record` is from PlanRecord().
absl::StatusOr<std::map<std::string, NetPtr>> FirstNets(
    const RunPlan& plan, const proto::RunRecord& record);

}  // namespace wildzero
