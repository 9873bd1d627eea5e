#include "statistics.hpp"

#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <cmath>
#include <numeric>

namespace muster::statistics {
namespace {

/// `long double` differs between machines, and is slower to compile.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

} // namespace

Range<double> clopper_pearson(Int hits, Int runs, Range<double> tails) {
  using Binomial = boost::math::binomial_distribution<double, InDoubles>;
  const auto trials = static_cast<double>(runs);
  const auto successes = static_cast<double>(hits);
  return {Binomial::find_lower_bound_on_p(trials, successes, tails.min),
          Binomial::find_upper_bound_on_p(trials, successes, tails.max)};
}

double student(Int freedom, double tail) {
  const boost::math::students_t_distribution<double, InDoubles> distribution(static_cast<double>(freedom));
  return quantile(complement(distribution, tail));
}

bool differ(std::span<const double> differences, double error) {
  const auto count = static_cast<double>(differences.size());
  // Pairs that differ at all must be too many to have gone the same way by luck, or their spread says nothing.
  const auto moved = std::ranges::count_if(differences, [](double difference) { return difference != 0; });
  if (std::pow(0.5, static_cast<double>(moved - 1)) > error) return false;
  const double mean = std::accumulate(differences.begin(), differences.end(), 0.0) / count;
  double scatter = 0;
  for (const double difference : differences) scatter += (difference - mean) * (difference - mean);
  return std::abs(mean) > student(std::ssize(differences) - 1, error / 2) * std::sqrt(scatter / (count - 1) / count);
}

} // namespace muster::statistics
