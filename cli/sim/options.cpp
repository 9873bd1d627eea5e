#include "options.hpp"

#include "cli/files.hpp"
#include "cli/load.hpp"
#include "content/text.hpp"
#include "engine/sim/match.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <sstream>

namespace muster::cli {
namespace {

sim::PlayerBehaviour behaviour_of(const Pack& pack, const SimCommand& command) {
  sim::PlayerBehaviour behaviour = sim::usual_behaviour(pack);
  if (command.skill) behaviour.skill = {thousandths("--skill", *command.skill, {0, limits::factor.value})};
  if (command.split) behaviour.split = {thousandths("--split", *command.split, {0, unit_factor.value})};
  if (command.roam) behaviour.roam = {thousandths("--roam", *command.roam, {0, unit_factor.value})};
  if (command.respawn) behaviour.respawn = seconds("--respawn", *command.respawn);
  if (command.force) behaviour.force = whole_number("--force", *command.force, {0, limits::population});
  return behaviour;
}

struct Timed {
  std::string what;
  Millis at;
};

/// Parses `WHAT@SECONDS`. `WHAT` alone means at the start of the match.
Timed timed(std::string_view flag, const std::string& text, Millis length) {
  const std::size_t mark = text.rfind('@');
  const std::size_t equals = text.rfind('=');
  if (mark == std::string::npos || (equals != std::string::npos && equals > mark)) return {text};
  const Millis at = seconds(fmt::format("the time of {}", flag), text.substr(mark + 1));
  if (at < length) return {text.substr(0, mark), at};
  throw Unusable(
      fmt::format("{} {} comes after the match, which ends at {} s", flag, text, content::format_seconds(length)));
}

input::Meter meter_change(const Pack& pack, const std::string& text) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string::npos) {
    throw Unusable(fmt::format("--meter takes NAME=VALUE@SECONDS, such as heat=3@60, not {}", content::ticked(text)));
  }
  const Meter& meter = pack.meters[named(pack.meters, "meter", text.substr(0, equals))];
  const std::string name = "meter " + content::ticked(meter.name);
  if (!meter.host) throw Unusable(name + " is not the host's to set: the pack does not give it `\"host\": true`");
  return {.meter = meter.name, .set = whole_number(name, text.substr(equals + 1), meter.bounds)};
}

template <class Enum> Enum command_word(const Pack& pack, std::string_view what, const std::string& word) {
  if (!pack.tactics.command) throw Unusable(fmt::format("--{} needs a pack with `tactics.command`", what));
  return enum_named<Enum>(what, word);
}

std::vector<sim::TimedInput> script_of(const SimCommand& command, const Pack& pack, Millis length) {
  std::multimap<Millis, Action> by_time;
  for (const std::string& text : command.meters) {
    const auto [what, at] = timed("--meter", text, length);
    by_time.emplace(at, meter_change(pack, what));
  }
  for (const std::string& text : command.stances) {
    const auto [what, at] = timed("--stance", text, length);
    by_time.emplace(at, input::Stance{command_word<Posture>(pack, "stance", what)});
  }
  for (const std::string& text : command.orders) {
    const auto [what, at] = timed("--order", text, length);
    by_time.emplace(at, input::Order{command_word<Directive>(pack, "order", what)});
  }
  std::vector<sim::TimedInput> script;
  for (const auto& [at, action] : by_time) script.push_back({at, action});
  return script;
}

double scale_of(const std::string& text) {
  std::istringstream digits(text);
  double scale = 0;
  if (digits >> std::noskipws >> scale && digits.eof() && std::isfinite(scale) && scale > 0) return scale;
  throw Unusable("--scale takes a number above 0, such as 0.01 for centimetres, not " + content::ticked(text));
}

stage::Mesh mesh_of(const SimCommand& command) {
  stage::MeshOptions options{.unity = command.unity, .flip = command.flip};
  if (command.scale) options.scale = scale_of(*command.scale);
  if (command.crop) options.crop = stage::parse_crop(*command.crop);
  return command.mesh ? stage::load_mesh(*command.mesh, options) : stage::prepare_mesh(stage::shipped_mesh(), options);
}

constexpr std::string_view seed_slot = "{seed}";

} // namespace

sim::Plan plan_of(const SimCommand& command, const Pack& pack) {
  constexpr Int most_minutes = 1'000'000;
  sim::Plan plan{.difficulty = named(pack.difficulties, "difficulty", command.difficulty).value_or(DifficultyId{}),
                 .first_stage = named(pack.stages, "stage", command.stage).value_or(StageId{}),
                 .behaviour = behaviour_of(pack, command),
                 .confirm_routes = command.confirm_routes};
  if (command.players) plan.players = whole_number("--players", *command.players, {1, pack.max_players});
  if (command.minutes) plan.length = Millis{60} * thousandths("--minutes", *command.minutes, {1, most_minutes * 1000});
  plan.first_number = command.stage_number
                          ? whole_number("--stage-number", *command.stage_number, {1, limits::stage_number})
                          : number_of(plan.first_stage) + 1;
  if (command.stage_time) plan.stage_time = seconds("--stage-time", *command.stage_time);
  plan.script = script_of(command, pack, plan.length);
  return plan;
}

stage::Stage stage_of(const SimCommand& command, const Pack& pack, std::vector<std::string>& notes, FileGuard& guard) {
  try {
    const stage::Mesh mesh = mesh_of(command);
    for (const std::filesystem::path& file : mesh.files)
      guard.protect(file, file == mesh.files.front() ? "the mesh" : "a file of the mesh");
    stage::Stage built(mesh, pack.bodies.rows);
    for (const std::string& note : mesh.notes) notes.push_back(content::printable(note));
    for (std::string& warning : sim::placement_warnings(pack, built)) notes.push_back(std::move(warning));
    return built;
  } catch (const stage::StageError& error) {
    throw Unusable(error.what() + (error.help.empty() ? "" : "; " + error.help));
  }
}

Flags match_flags(const SimCommand& command) {
  Flags flags;
  flags.add("mesh", command.mesh).add("players", command.players).add("seed", command.seed);
  flags.add("difficulty", command.difficulty).add("stage", command.stage).add("stage-number", command.stage_number);
  flags.add("minutes", command.minutes).add("runs", command.runs).add("stage-time", command.stage_time);
  flags.add("scale", command.scale)
      .add("crop", command.crop)
      .add_if("unity", command.unity)
      .add_if("flip", command.flip);
  flags.add("skill", command.skill).add("split", command.split).add("roam", command.roam);
  flags.add("respawn", command.respawn).add("force", command.force);
  return flags.add_each("meter", command.meters).add_each("order", command.orders).add_each("stance", command.stances);
}

TraceFiles::TraceFiles(const SimCommand& command, std::uint64_t seed, Int runs, FileGuard& guard)
    : guard_(guard), first_seed_(seed), name_(command.trace) {
  if (!name_) return;
  std::error_code missing;
  if (!name_->empty() &&
      (!std::filesystem::path(*name_).has_filename() || std::filesystem::is_directory(*name_, missing)))
    stem_ = output_stems({command.pack}).front();
  for (std::size_t run = 0; run < index_of(path_of(seed) == name_ ? 1 : runs); ++run) {
    const std::string path = path_of(seed + run);
    if (!stem_) guard.vet("--trace", path);
    if (path != name_) guard.vet("--trace", path, trace_signature);
  }
}

std::string TraceFiles::path_of(std::uint64_t seed) const {
  std::string name = stem_ ? path_in(*name_, fmt::format("{}.sim-{}.jsonl", *stem_, seed)) : *name_;
  for (std::size_t at = name.find(seed_slot); at != std::string::npos; at = name.find(seed_slot, at))
    name.replace(at, seed_slot.size(), std::to_string(seed));
  return name;
}

std::optional<Target> TraceFiles::claim(std::uint64_t seed) const {
  if (!name_ || (seed != first_seed_ && path_of(seed) == name_)) return std::nullopt;
  return guard_.claim("--trace", path_of(seed), "the trace");
}

} // namespace muster::cli
