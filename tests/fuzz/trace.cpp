// Any bytes are read as a trace of the pack that they name, played and compared, as `replay` does, and then judged as
// a log by the monitors.
#include "engine/trace/lines.hpp"
#include "engine/trace/log.hpp"
#include "engine/trace/read.hpp"
#include "packs.hpp"
#include "play.hpp"
#include "properties/monitors/monitors.hpp"

#include <sstream>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace muster;
  const std::string_view bytes = muster::testing::text_of(data, size);
  const Pack* pack = &muster::testing::shipped_packs().front().pack;
  for (const muster::testing::Shipped& shipped : muster::testing::shipped_packs()) {
    if (bytes.find(shipped.pack.name) != std::string_view::npos) pack = &shipped.pack;
  }
  std::istringstream stream{std::string(bytes)};
  engine::LineReader lines(stream);
  try {
    const std::string first = lines.next().value_or("");
    const engine::Header header = engine::read_header(*pack, first);
    engine::read_shows(first);
    engine::Run run(*pack, header.seed, header.difficulty);
    const engine::LogReader log(*pack);
    properties::Monitors monitors(*pack, header.difficulty);
    while (const std::optional<std::string> text = lines.next()) {
      engine::difference(*pack, *text, run.play(engine::read_input(*text)));
      monitors.watch(log.read(*text).line);
    }
  } catch (const engine::BadLine&) {
    return 0;
  }
  return 0;
}
