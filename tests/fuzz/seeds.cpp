// Writes first inputs for the trace and snapshot targets, from generated hosts.
// usage: fuzz_seeds FOLDER
#include "engine/snapshot/snapshot.hpp"
#include "engine/trace/write.hpp"
#include "packs.hpp"
#include "properties/hosts/generated.hpp"

#include <fstream>
#include <iostream>

namespace muster::testing {
namespace {

void write_seeds(const std::filesystem::path& folder, const Shipped& shipped, Int host) {
  constexpr std::size_t inputs_in_a_trace = 30;
  const std::string name = shipped.pack.name + "-" + std::to_string(host);
  engine::Script script = properties::script_of(properties::play_host(shipped.pack, {1, host}).recording());
  engine::Run run(shipped.pack, script.seed, script.difficulty);
  std::string largest;
  for (const Input& input : script.inputs) {
    run.play(input);
    std::string bytes = engine::save(shipped.pack, shipped.hash, run.snapshot());
    if (bytes.size() > largest.size()) largest = std::move(bytes);
  }
  std::ofstream(folder / "snapshot" / name) << largest.substr(0, largest.size() - engine::checksum_bytes);
  script.inputs.resize(std::min(script.inputs.size(), inputs_in_a_trace));
  std::ofstream(folder / "trace" / name) << engine::trace_text(shipped.pack, script);
}

} // namespace
} // namespace muster::testing

int main(int count, char** words) try {
  if (count != 2) throw std::runtime_error("usage: fuzz_seeds FOLDER");
  for (const muster::testing::Shipped& shipped : muster::testing::shipped_packs()) {
    for (muster::Int host = 0; host < 20; ++host) muster::testing::write_seeds(words[1], shipped, host);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
