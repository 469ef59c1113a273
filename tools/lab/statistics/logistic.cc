#include "tools/lab/statistics/logistic.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wildzero {
namespace {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

constexpr int kMostSteps = 40;
constexpr double kLongestStep = 2;
// A slight pull towards zero settles what the data leave open.
constexpr double kRidge = 1e-3;

// `matrix` must be positive definite.
Matrix Inverse(Matrix matrix) {
  const size_t size = matrix.size();
  for (size_t i = 0; i < size; ++i) {
    const double pivot = std::exchange(matrix[i][i], 1);
    for (double& entry : matrix[i]) entry /= pivot;
    for (size_t row = 0; row < size; ++row) {
      if (row == i) continue;
      const double factor = std::exchange(matrix[row][i], 0);
      for (size_t column = 0; column < size; ++column)
        matrix[row][column] -= factor * matrix[i][column];
    }
  }
  return matrix;
}

Vector Product(const Matrix& matrix, const Vector& vector) {
  Vector product;
  for (const Vector& row : matrix)
    product.push_back(
        std::inner_product(row.begin(), row.end(), vector.begin(), 0.0));
  return product;
}

// Returns the slope of a cluster's log-likelihood, and adds its curvature.
Vector Slope(const LogisticFit::Cluster& cluster, const Vector& weights,
             Matrix& curvature) {
  Vector slope(weights.size());
  for (const LogisticFit::Row& row : cluster.rows) {
    double logit = 0;
    for (const auto& [feature, value] : row.terms)
      logit += weights[feature] * value;
    const double expected = 1 / (1 + std::exp(-logit));
    for (const auto& [feature, value] : row.terms) {
      slope[feature] += cluster.weight * (row.score - expected) * value;
      const double bend = cluster.weight * expected * (1 - expected) * value;
      for (const auto& [other, other_value] : row.terms)
        curvature[feature][other] += bend * other_value;
    }
  }
  return slope;
}

Estimate Around(double value, double variance) {
  const double margin = kZ95 * std::sqrt(std::max(variance, 0.0));
  return {value, value - margin, value + margin};
}

}  // namespace

LogisticFit::LogisticFit(int features, const std::vector<Cluster>& clusters)
    : weights_(features), covariance_(features, Vector(features)) {
  Matrix inverse;
  Matrix slopes;
  for (int step = 0; step < kMostSteps; ++step) {
    Matrix curvature(features, Vector(features));
    Vector total(features);
    slopes.clear();
    for (const Cluster& cluster : clusters) {
      slopes.push_back(Slope(cluster, weights_, curvature));
      std::ranges::transform(total, slopes.back(), total.begin(), std::plus());
    }
    for (int i = 0; i < features; ++i) {
      curvature[i][i] += kRidge;
      total[i] -= kRidge * weights_[i];
    }
    inverse = Inverse(curvature);
    const Vector move = Product(inverse, total);
    const double length = std::sqrt(
        std::inner_product(move.begin(), move.end(), move.begin(), 0.0));
    for (int i = 0; i < features; ++i)
      weights_[i] += move[i] * kLongestStep / std::max(length, kLongestStep);
    if (length < 1e-5) break;
  }
  for (const Vector& slope : slopes) {
    const Vector influence = Product(inverse, slope);
    for (int i = 0; i < features; ++i) {
      for (int j = 0; j < features; ++j)
        covariance_[i][j] += influence[i] * influence[j];
    }
  }
}

Estimate LogisticFit::Worth(const Terms& terms) const {
  double worth = 0;
  double variance = 0;
  for (const auto& [feature, value] : terms) {
    worth += value * weights_[feature];
    for (const auto& [other, other_value] : terms)
      variance += value * other_value * covariance_[feature][other];
  }
  return Around(worth, variance);
}

Estimate LogisticFit::Ratio(int feature, const Terms& unit) const {
  const double whole = Worth(unit).value;
  if (whole == 0) return {};
  const double ratio = weights_[feature] / whole;
  Terms residual = {{feature, 1}};
  for (const auto& [part, value] : unit)
    residual.emplace_back(part, -ratio * value);
  const double margin = Worth(residual).margin() / std::abs(whole);
  return {ratio, ratio - margin, ratio + margin};
}

}  // namespace wildzero
