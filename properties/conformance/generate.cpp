#include "generate.hpp"

#include "edges/recipes.hpp"
#include "properties/hosts/generated.hpp"
#include "properties/hosts/random.hpp"
#include "properties/packs.hpp"

#include <nlohmann/json.hpp>

#include <functional>
#include <set>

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

/// The fields that turn on an addition, where they are not just its name.
constexpr auto fields_of_additions = std::to_array<std::pair<Addition, std::string_view>>({
    {Addition::rest, "rest_s"},
    {Addition::overrides, "by_players"},
    {Addition::overrides, "by_difficulty"},
    {Addition::rations, "cooldown_s"},
    {Addition::rations, "max_times"},
    {Addition::stage_time, "stage_from_s"},
    {Addition::stage_time, "stage_until_s"},
    {Addition::after_purchase, "after_purchase_s"},
});

std::set<std::string> fields_to_strip(Suite suite, const Additions& additions) {
  std::set<std::string> fields;
  for (const auto& [first, field] : later_fields) {
    if (suite < first) fields.emplace(field);
  }
  for (const Addition addition : all_additions()) {
    if (std::ranges::count(additions, addition) == 0) fields.emplace(name_of(addition));
  }
  for (const auto& [addition, field] : fields_of_additions) {
    if (std::ranges::count(additions, addition) == 0) fields.emplace(field);
  }
  return fields;
}

void strip(OrderedJson& json, Suite suite, const std::set<std::string>& fields) {
  if (!json.is_structured()) return;
  if (json.is_object()) {
    for (auto field = json.begin(); field != json.end();)
      field = field->is_null() || fields.contains(field.key()) ? json.erase(field) : std::next(field);
    if (suite < Suite::groups && json.contains("members")) json["members"] = {{json["members"].begin().key(), 1}};
  }
  for (const auto& [key, inner] : json.items()) {
    if (key != "roles") {
      strip(inner, suite, fields);
      continue;
    }
    std::set<std::string> of_roles = fields;
    of_roles.erase("cooldown_s"); // a role's is no ration
    strip(inner, suite, of_roles);
  }
}

Features features_for(Random& random, Suite suite, const Additions& additions) {
  if (!std::ranges::all_of(additions, is_default_of_format_2) && !random.one_in(3)) return Features::directing;
  return suite >= Suite::reports && !random.one_in(4) ? Features::all : Features::purchasing;
}

/// Gives the tier `elite` another name, since an elite cooperates.
std::string without_elites(std::string text) {
  constexpr std::string_view elite = R"("elite")";
  for (std::size_t at = text.find(elite); at != std::string::npos; at = text.find(elite, at))
    text.replace(at, elite.size(), R"("champion")");
  return text;
}

/// Draws packs until one is well formed once it is cut down to the suite and the additions.
std::shared_ptr<const Content> content_within(Suite suite, const Additions& additions,
                                              const std::function<std::string()>& draw) {
  const std::set<std::string> fields = fields_to_strip(suite, additions);
  const bool has_format_2 = std::ranges::count_if(additions, is_default_of_format_2) ==
                            std::ranges::count_if(all_additions(), is_default_of_format_2);
  for (int tries = 0; tries < most_tries; ++tries) {
    OrderedJson source =
        OrderedJson::parse(suite < Suite::squads ? without_elites(draw()) : draw(), nullptr, true, true);
    strip(source, suite, fields);
    if (!has_format_2) source["format"] = 1;
    if (suite < Suite::arrival) source["arrival"]["expiry_s"] = 1'000'000'000;
    std::shared_ptr<const Content> content = content_of(source.dump(1) + '\n');
    if (content && suite_of(content->pack) <= suite) return content;
  }
  throw std::logic_error("no generated pack keeps within the suite");
}

std::shared_ptr<const Content> generated_content(Random& random, Suite suite, const Additions& additions) {
  return content_within(suite, additions, [&] {
    const PackSize size = random.either({PackSize::tiny, PackSize::ordinary, PackSize::ordinary, PackSize::odd});
    const Features features = features_for(random, suite, additions);
    return properties::generated_pack(random.source.next(), size, features);
  });
}

Play play_on_a_grid(const edges::Recipe& recipe, Random& random, Suite suite, const Additions& additions) {
  const auto draw = [&] { return edges::expand(recipe.patterns, recipe.grid, random); };
  edges::Host host(content_within(suite, additions, draw), suite, recipe.grid, random);
  recipe.perform(host, random);
  return std::move(host).finish();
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
  if (const auto recipe = keeps_pack_ ? std::nullopt : edges::recipe_for(index, suite_, random)) {
    made.task = play_on_a_grid(*recipe, random, suite_, additions_);
    return made;
  }
  const Int host = hosts_++;
  if (!keeps_pack_ && host % runs_of_a_pack == 0) content_ = generated_content(random, suite_, additions_);
  const Pack& pack = content_->pack;
  made.task =
      Play{content_, script_of(within_suite(pack, properties::play_host(pack, {seed_, host}).recording(), suite_))};
  return made;
}

} // namespace muster::conformance
