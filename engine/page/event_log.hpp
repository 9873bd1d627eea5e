// The page's event log, by topic. A topic with too many entries keeps an even sample; other topics keep all of theirs.
#pragma once

#include "engine/trace/describe.hpp"
#include "scene.hpp"

#include <array>

namespace muster::page {

enum class Topic {
  stages,
  directors,
  rests,
  party,
  joins,
  leaves,
  cues,
  summons,
  denials,
  purchases,
  skips,
  arrivals,
  deaths,
  squads,
  detail
};

inline constexpr auto topic_names = words("stages", "directors", "rests", "party", "joins", "leaves", "cues", "summons",
                                          "denials", "purchases", "skips", "arrivals", "deaths", "squads", "detail");

struct Entry {
  Int line = 0;
  Int elapsed = 0;
  Int t = 0;
  Topic topic{};
  Int ordinal = 0; ///< counts the entries of its topic, kept or not
  std::string text;
  Int director = none; ///< whose purchase or skip it tells of
};

struct TopicCount {
  Int seen = 0;
  Int stride = 1; ///< one entry in this many is kept
};

struct EventLog {
  engine::Describer describer;
  std::vector<Entry> entries;
  std::array<TopicCount, topic_names.size()> topics;
};

/// Logs the line's input, its events and the rests that it begins. Call `follow(scene, ...)` on the line first.
void log_line(EventLog& log, const Pack& pack, const engine::Line& line, const Scene& scene);

} // namespace muster::page
