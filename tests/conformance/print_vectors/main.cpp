// Prints every file of vectors. It needs few sources, so a second compiler can build it quickly.
#include "properties/conformance/vectors/vectors.hpp"

#include <cstdio>

namespace {

template <class Part> bool print_each() {
  for (std::size_t index = 0; index < names(Part{}).size(); ++index) {
    if (std::fputs(muster::conformance::vector_file(static_cast<Part>(index)).c_str(), stdout) < 0) return false;
  }
  return true;
}

} // namespace

int main() { return print_each<muster::conformance::Suite>() && print_each<muster::Addition>() ? 0 : 1; }
