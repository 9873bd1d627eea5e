#include "scenario.hpp"

#include "content/text.hpp"
#include "engine/trace/describe.hpp"
#include "engine/trace/read.hpp"
#include "properties/monitors/monitors.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

namespace muster::testing {
namespace {

constexpr Millis frame{100};

Position centre_of(AreaId area) { return {number_of(area) * 500'000, 0, 0}; }

std::string word_in(std::istream& words) {
  std::string word;
  words >> word;
  return word;
}

Millis seconds_in(std::istream& words) { return {content::parse_decimal(word_in(words)).value().thousandths}; }

/// `x,z` in metres.
Position position_in(const std::string& word) {
  const auto metres = [](const std::string& text) { return std::stoll(text) * 1000; };
  return {metres(word), 0, metres(word.substr(word.find(',') + 1))};
}

input::Observe views_in(std::istream& words) {
  input::Observe observe;
  for (std::string word; words >> word;) {
    input::View view{EnemyId{std::stoll(word)}};
    if (const auto at = word.find('@'); at != std::string::npos) view.pos = position_in(word.substr(at + 1));
    if (const auto sees = word.find(':'); sees != std::string::npos) {
      view.sees = view.clear_shot = {PlayerId{std::stoll(word.substr(sees + 1))}};
    }
    observe.enemies.push_back(view);
  }
  return observe;
}

class Stagehand {
public:
  explicit Stagehand(Pack pack) : pack_(std::move(pack)) {}

  std::string obey(const std::string& command) {
    std::istringstream words(command);
    std::string verb;
    words >> verb;
    if (verb.starts_with('{')) {
      send(engine::read_input(command));
    } else if (verb == "party") {
      send({party_in(words)});
    } else if (verb == "observe") {
      send({views_in(words)});
    } else if (verb == "start") {
      input::StartStage start;
      words >> start.stage >> start.number;
      send({start});
    } else if (verb == "advance") {
      send({input::Advance{seconds_in(words)}});
    } else if (verb == "play" || verb == "stall") {
      run_frames(seconds_in(words), verb == "play");
    } else if (verb == "kill") {
      kill(words);
    } else if (verb == "boss") {
      const StageInPlay stage = state().stage.value();
      send({input::BossEntered{stage.number,
                               std::vector<Position>(index_of(pack_.stages[stage.id].boss.value().count))}});
    } else if (verb == "phase") {
      send({input::BossPhase{state().stage.value().number, word_in(words)}});
    } else if (verb == "summon") {
      send({input::Summon{EnemyId{std::stoll(word_in(words))}, word_in(words)}});
    } else {
      throw std::runtime_error("unknown command: " + command);
    }
    const Ledger<Int> ledger = ledger_of(state());
    transcript_ +=
        fmt::format("  = {} s: {} alive, {} pending, bank {}", content::format_seconds(ledger.now),
                    state().enemies.size(), state().queue.size(), content::format_credits(ledger.purse.bank));
    for (const DirectorState& other : state().others) {
      transcript_ += fmt::format(", {} has {}", pack_.profiles[other.profile.value()].name,
                                 content::format_credits(other.purse.bank));
    }
    return std::exchange(transcript_, "") + '\n';
  }

private:
  [[nodiscard]] const Snapshot& state() const { return run_.snapshot(); }

  void send(Input input) {
    const engine::Line line = run_.play(std::move(input));
    for (const std::string& sentence : describer_.describe(line)) {
      transcript_ += fmt::format("  {:>7}  {}\n", content::format_seconds(line.totals.t), sentence);
    }
    for (const properties::Breach& breach : monitors_.watch(line)) {
      transcript_ += fmt::format("  BROKEN {}: {}\n", promise_of(breach.guarantee).id, breach.message);
    }
  }

  static input::Party party_in(std::istream& words) {
    input::Party party;
    for (std::string word; words >> word;) {
      Player player{PlayerId{std::ssize(party.players) + 1}, LifeId{1}, word != "dead"};
      if (word != "dead" && word != "away") player.area = AreaId{std::stoll(word)};
      const auto at = word.find('@');
      player.pos =
          at != std::string::npos ? position_in(word.substr(at + 1)) : centre_of(player.area.value_or(AreaId{-1}));
      party.players.push_back(player);
    }
    return party;
  }

  void run_frames(Millis length, bool placing) {
    for (Millis left = length; left > Millis{0}; left -= frame) {
      if (placing) place();
      send({input::Advance{least(left, frame)}});
      if (placing) place();
    }
  }

  void place() {
    if (!state().request) return;
    const Group& group = *std::ranges::find(state().groups, state().queue.front().body.group, &Group::id);
    Position ring = centre_of(state().request->area);
    ring.z = pack_.arrival.ring.min.value;
    send({input::Placed{state().request->id,
                        group.anchor ? pack_.anchors[*group.anchor].pos : group.origin.value_or(ring)}});
  }

  void kill(std::istream& words) {
    for (std::string word; words >> word;) {
      if (word != "all") send({input::Killed{EnemyId{std::stoll(word)}}});
      while (word == "all" && !state().enemies.empty()) send({input::Killed{state().enemies.front().body.id}});
    }
  }

  Pack pack_;
  engine::Run run_{pack_, 1, DifficultyId{0}};
  properties::Monitors monitors_{pack_, DifficultyId{0}};
  engine::Describer describer_{pack_};
  std::string transcript_;
};

} // namespace

std::string transcribe(std::string_view scenario) {
  std::istringstream lines{std::string(scenario)};
  std::optional<Stagehand> stagehand;
  std::string pack;
  std::string text;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("  ")) continue;
    text += line + '\n';
    if (line.starts_with('|')) pack += line.substr(1) + '\n';
    if (!line.starts_with("> ")) continue;
    if (!pack.empty()) stagehand.emplace(pack_from(std::exchange(pack, "")));
    text += stagehand.value().obey(line.substr(2));
  }
  return text;
}

} // namespace muster::testing
