// Runs the sparse net in integers, updating its hidden layer by differences.
#pragma once

#include <memory>

#include "engine/net/evaluator.h"
#include "proto/net.pb.h"

namespace wildzero {

// The weights, laid out for the kernels.
struct SparseTables;

// `weights` must fit `features`.
std::shared_ptr<const SparseTables> MakeSparseTables(
    const proto::SparseWeights& weights, const FeatureSet& features);

std::unique_ptr<Evaluator> NewSparseEvaluator(
    std::shared_ptr<const SparseTables> tables);

}  // namespace wildzero
