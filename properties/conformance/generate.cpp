#include "generate.hpp"

#include "properties/hosts/generated.hpp"
#include "properties/hosts/random.hpp"
#include "properties/packs.hpp"

#include <nlohmann/json.hpp>

namespace muster::conformance {
namespace {

using OrderedJson = nlohmann::ordered_json;
using properties::Features;
using properties::PackSize;
using properties::Random;

constexpr Int runs_of_a_pack = 7;
constexpr int most_tries = 1000;

/// Fields of a pack's source, each with the first suite that may use it. No generated row has one of these names.
constexpr auto later_fields = std::to_array<std::pair<Suite, std::string_view>>({
    {Suite::draws, "pool"},           {Suite::draws, "templates"},      {Suite::groups, "group_size"},
    {Suite::groups, "max_alive"},     {Suite::squads, "cooperate"},     {Suite::opt_in, "meters"},
    {Suite::opt_in, "cadence_scale"}, {Suite::opt_in, "resets"},        {Suite::opt_in, "anchors"},
    {Suite::opt_in, "anchor"},        {Suite::opt_in, "cues"},          {Suite::opt_in, "next"},
    {Suite::opt_in, "levels"},        {Suite::opt_in, "max_attackers"}, {Suite::opt_in, "tactics"},
    {Suite::opt_in, "target"},        {Suite::opt_in, "lead_m"},        {Suite::opt_in, "shy_m"},
    {Suite::opt_in, "corner_m"},
});

void strip(OrderedJson& json, Suite suite, const Additions& additions) {
  if (!json.is_structured()) return;
  if (json.is_object()) {
    for (const auto& [first, field] : later_fields) {
      if (suite < first) json.erase(std::string(field));
    }
    for (const Addition addition : all_additions()) {
      if (std::ranges::count(additions, addition) == 0) json.erase(std::string(name_of(addition)));
    }
    if (suite < Suite::groups && json.contains("members")) json["members"] = {{json["members"].begin().key(), 1}};
  }
  for (OrderedJson& inner : json) strip(inner, suite, additions);
}

std::shared_ptr<const Content> generated_content(Random& random, Suite suite, const Additions& additions) {
  for (int tries = 0; tries < most_tries; ++tries) {
    const PackSize size = random.either({PackSize::tiny, PackSize::ordinary, PackSize::ordinary, PackSize::odd});
    const Features features = suite >= Suite::reports && !random.one_in(4) ? Features::all : Features::purchasing;
    OrderedJson source =
        OrderedJson::parse(properties::generated_pack(random.source.next(), size, features), nullptr, true, true);
    strip(source, suite, additions);
    if (std::ranges::count_if(additions, is_default_of_format_2) <
        std::ranges::count_if(all_additions(), is_default_of_format_2))
      source["format"] = 1;
    if (suite < Suite::arrival) source["arrival"]["expiry_s"] = 1'000'000'000;
    std::shared_ptr<const Content> content = content_of(source.dump(2) + '\n');
    if (content && suite_of(content->pack) <= suite) return content;
  }
  throw std::logic_error("no generated pack keeps within the suite");
}

Sample generated_sample(Random& random) {
  const auto some_size = [&random](Int bits) { return random.between(0, Int{1} << random.between(0, bits)); };
  Sample sample{random.source.next(), random.one_in(2) ? 0 : 1 + some_size(20), random.between(1, 4),
                random.either({Draw::bits, Draw::range, Draw::weighted})};
  sample.count = random.between(1, 16);
  if (sample.draw == Draw::range) {
    const Int least = some_size(40);
    sample.args = {least, least + some_size(62)};
  } else if (sample.draw == Draw::weighted) {
    for (Int left = random.between(1, 8); left > 0; --left) sample.args.push_back(some_size(46));
    ++random.among(sample.args);
  }
  return sample;
}

} // namespace

properties::Recording within_suite(const Pack& pack, const properties::Recording& recording, Suite suite) {
  properties::MonitoredRun run(pack, recording.seed, recording.difficulty);
  for (const properties::RecordedInput& recorded : recording.inputs) {
    const std::optional<Input> whole = run.renumbered(recorded);
    if (!whole) continue;
    const Input input = cut_to(suite, *whole);
    if (suite_of(input) > suite || !is_meant_for(pack, input)) continue;
    if (suite < Suite::arrival && !is_within(suite, step(pack, run.snapshot(), input).events)) continue;
    run.play(input.action, input.rolls);
  }
  return run.recording();
}

Case Generator::next() {
  const Int index = made_++;
  Random random{rc::Random::Key{seed_, static_cast<std::uint64_t>(index), 1}}; // the host's key ends in 0
  Case made{.name = "generated run " + std::to_string(made_), .suite = suite_};
  if (suite_ == Suite::random) {
    made.task = generated_sample(random);
    return made;
  }
  if (!keeps_pack_ && index % runs_of_a_pack == 0) content_ = generated_content(random, suite_, additions_);
  const Pack& pack = content_->pack;
  made.task =
      Play{content_, script_of(within_suite(pack, properties::play_host(pack, {seed_, index}).recording(), suite_))};
  return made;
}

} // namespace muster::conformance
