// Prints the shipped stage, which is made by code, as the OBJ file that is installed.
#include "engine/stage/mesh.hpp"

#include <iostream>

int main() {
  muster::stage::write_obj(std::cout, muster::stage::shipped_mesh());
  return std::cout.flush() ? 0 : 1;
}
