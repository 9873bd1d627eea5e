#include "script_writer.hpp"

#include "content/document.hpp"
#include "engine/trace/read.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace muster::conformance {
namespace {

std::shared_ptr<const Content> vector_pack(std::string_view fields) {
  const std::string source = fmt::format(R"({{"format": 1, "name": "vector",{}}})", fields);
  if (std::shared_ptr<const Content> content = content_of(source)) return content;
  throw std::logic_error(content::read_pack(source).findings.front().message + ", in the vector's pack " + source);
}

} // namespace

ScriptWriter::ScriptWriter(std::string_view fields, std::uint64_t seed, DifficultyId difficulty)
    : play_{vector_pack(fields), {seed, difficulty}}, run_(play_.content->pack, seed, difficulty) {}

void ScriptWriter::record(Input input) { play_.script.inputs.push_back(run_.play(std::move(input)).in); }

void ScriptWriter::send(std::string_view fields) { record(engine::read_input(fmt::format("{{{}}}", fields))); }

void ScriptWriter::play(Action action) { record({std::move(action)}); }

void ScriptWriter::begin(std::vector<Player> players) {
  party(std::move(players));
  start("field", 1);
}

void ScriptWriter::wait(Int ms, int times) {
  for (; times > 0; --times) play(input::Advance{Millis{ms}});
}

void ScriptWriter::roll(Int ms, std::string_view rolls) {
  send(fmt::format(R"("type": "advance", "ms": {}, "rolls": {{{}}})", ms, rolls));
}

void ScriptWriter::step_across(Millis time) {
  for (const Int offset : {-1, 0, 1}) {
    if (const Int left = (time - in(0)).value + offset; left > 0) wait(left);
  }
}

void ScriptWriter::opportunities(int count, std::string_view rolls) {
  for (; count > 0; --count) {
    const Int left = (state().director.purse.next_opportunity - in(0)).value;
    rolls.empty() ? wait(left) : roll(left, rolls);
  }
}

void ScriptWriter::fail_to_place() { play(input::PlacementFailed{state().request.value().id}); }

void ScriptWriter::place_members(int count, Position first) {
  for (Int index = 0; index < count; ++index) {
    if (!state().request) wait(std::max<Int>((state().population.next_birth - in(0)).value, 1));
    play(input::Placed{state().request.value().id, {first.x + index * 1000, first.y, first.z}});
  }
}

void ScriptWriter::observe(std::string_view views) {
  send(fmt::format(R"("type": "observe", "enemies": [{}])", views));
}

Case ScriptWriter::as(std::string name, std::vector<std::string_view> cites) const {
  return {.name = std::move(name), .cites = std::move(cites), .task = play_};
}

} // namespace muster::conformance
