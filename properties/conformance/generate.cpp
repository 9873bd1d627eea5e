#include "generate.hpp"

#include "moves.hpp"
#include "properties/hosts/dice.hpp"
#include "properties/hosts/generated.hpp"
#include "properties/packs.hpp"

#include <nlohmann/json.hpp>

namespace muster::conformance {
namespace {

using Json = nlohmann::ordered_json;
using properties::Dice;
using properties::Features;
using properties::PackSize;

constexpr Int runs_of_a_pack = 7;
constexpr int most_tries = 1000;

/// Fields of a pack's source, by the first suite that may have them. Generated names never match one.
constexpr auto later_fields = std::to_array<std::pair<Suite, std::string_view>>({
    {Suite::draws, "pool"},           {Suite::draws, "templates"},      {Suite::groups, "group_size"},
    {Suite::groups, "max_alive"},     {Suite::squads, "cooperate"},     {Suite::opt_in, "meters"},
    {Suite::opt_in, "cadence_scale"}, {Suite::opt_in, "resets"},        {Suite::opt_in, "anchors"},
    {Suite::opt_in, "anchor"},        {Suite::opt_in, "cues"},          {Suite::opt_in, "next"},
    {Suite::opt_in, "levels"},        {Suite::opt_in, "max_attackers"}, {Suite::opt_in, "tactics"},
    {Suite::opt_in, "target"},        {Suite::opt_in, "lead_m"},        {Suite::opt_in, "shy_m"},
    {Suite::opt_in, "corner_m"},
});

void strip(Json& json, Suite suite) {
  if (!json.is_structured()) return;
  if (json.is_object()) {
    for (const auto& [first, field] : later_fields) {
      if (suite < first) json.erase(std::string(field));
    }
    if (suite < Suite::groups && json.contains("members")) json["members"] = {{json["members"].begin().key(), 1}};
  }
  for (Json& inner : json) strip(inner, suite);
}

std::shared_ptr<const Content> generated_content(Dice& dice, Suite suite) {
  for (int tries = 0; tries < most_tries; ++tries) {
    const PackSize size = dice.either({PackSize::tiny, PackSize::ordinary, PackSize::ordinary, PackSize::odd});
    const Features features = suite >= Suite::reports && !dice.one_in(4) ? Features::all : Features::purchasing;
    Json source = Json::parse(properties::generated_pack(dice.next(), size, features), nullptr, true, true);
    strip(source, suite);
    if (suite < Suite::arrival) source["arrival"]["expiry_s"] = 1'000'000'000;
    std::shared_ptr<const Content> content = content_of(source.dump(2) + '\n');
    if (content && suite_of(content->pack) <= suite) return content;
  }
  throw std::logic_error("no generated pack keeps within the suite");
}

Sample generated_sample(Dice& dice) {
  const auto some_size = [&dice](Int bits) { return dice.between(0, Int{1} << dice.between(0, bits)); };
  Sample sample{dice.next(), dice.one_in(2) ? 0 : 1 + some_size(20), dice.between(1, 4),
                dice.either({Draw::bits, Draw::range, Draw::weighted})};
  sample.count = dice.between(1, 16);
  if (sample.draw == Draw::range) {
    const Int least = some_size(40);
    sample.args = {least, least + some_size(62)};
  } else if (sample.draw == Draw::weighted) {
    for (Int left = dice.between(1, 8); left > 0; --left) sample.args.push_back(some_size(46));
    ++dice.among(sample.args);
  }
  return sample;
}

} // namespace

Case Generator::next() {
  const Int index = made_++;
  Dice dice{Dice{seed_}.next() ^ Dice{static_cast<std::uint64_t>(index)}.next() >> 1U};
  Case made{.name = "generated run " + std::to_string(made_), .suite = suite_};
  if (suite_ == Suite::random) {
    made.task = generated_sample(dice);
    return made;
  }
  if (!keeps_pack_ && index % runs_of_a_pack == 0) content_ = generated_content(dice, suite_);
  Play play{content_, script_of(properties::play_host(content_->pack, {seed_, index}).recording())};
  made.task = suite_ == Suite::opt_in ? std::move(play) : perform(play, moves_of(play), suite_);
  return made;
}

} // namespace muster::conformance
