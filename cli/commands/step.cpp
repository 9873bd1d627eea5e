#include "commands.hpp"

#include "cli/load.hpp"
#include "cli/output/escape.hpp"
#include "engine/trace/lines.hpp"
#include "engine/trace/read.hpp"
#include "engine/trace/write.hpp"

#include <fmt/format.h>

#include <ostream>

namespace muster::cli {
namespace {

/// The input may be a whole trace, provided that its header has this run's seed and difficulty.
void accept_header(const Pack& pack, const Snapshot& state, const std::string& text) {
  const engine::Header header = engine::read_header(pack, text);
  if (header.seed == state.seed && header.difficulty == state.difficulty) return;
  throw engine::BadLine(fmt::format("this header is of another run; pass --seed {} and its --difficulty", header.seed));
}

} // namespace

Status run(const StepCommand& command, const Console& console) {
  const Pack pack = load_pack(command.pack, command.root, console).pack;
  const std::uint64_t seed = command.seed ? seed_of(*command.seed) : 0;
  const DifficultyId difficulty = named(pack.difficulties, "difficulty", command.difficulty).value_or(DifficultyId{0});

  engine::Run run(pack, seed, difficulty);
  engine::LineReader lines(console.in);
  const auto print = [&](const std::string& line) {
    return !(console.out << printable_json(line) << '\n' << std::flush).fail();
  };
  print(engine::header_text(pack, seed, difficulty));
  try {
    for (bool first = true; const std::optional<std::string> text = lines.next(); first = false) {
      if (first && engine::is_header(*text)) {
        accept_header(pack, run.snapshot(), *text);
      } else if (!print(engine::line_text(pack, run.play(engine::read_input(*text))))) {
        break;
      }
    }
  } catch (const engine::BadLine& bad) {
    throw Unusable(fmt::format("stdin, line {}: {}", lines.number(), bad.what()));
  }
  return Status::ok;
}

} // namespace muster::cli
