#include "lints.hpp"

namespace muster::solver {

std::vector<content::Finding> lint(const content::Document& /*document*/) { return {}; }

} // namespace muster::solver
