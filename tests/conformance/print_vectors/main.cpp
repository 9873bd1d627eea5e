// Prints every file of vectors. It needs few sources, so a second compiler can build it quickly.
#include "properties/conformance/vectors/vectors.hpp"

#include <cstdio>

int main() {
  using muster::conformance::Suite;
  for (std::size_t index = 0; index < names(Suite{}).size(); ++index) {
    if (std::fputs(vector_file(static_cast<Suite>(index)).c_str(), stdout) < 0) return 1;
  }
}
