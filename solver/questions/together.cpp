#include "together.hpp"

namespace muster::solver {

Bracket ask(const Pack& /*pack*/, const content::TogetherQuestion& /*question*/, const content::Scope& /*scope*/) {
  return {0, 1};
}

} // namespace muster::solver
