// Tells a run in the game's words. Requests, and the time between events, go unsaid.
#pragma once

#include "run.hpp"

#include <map>
#include <string>
#include <vector>

namespace muster::engine {

/// The pack must outlive it.
class Storyteller {
public:
  explicit Storyteller(const Pack& pack) : pack_(&pack) {}

  /// Short lower-case sentences, safe for a terminal; none if nothing worth telling happened.
  std::vector<std::string> tell(const Line& line);

private:
  std::string told(const Input& input);
  std::string told(const Event& event, const Line& line);
  [[nodiscard]] std::string told(const event::Intends& intends) const;
  [[nodiscard]] std::string name(EnemyId id) const;

  const Pack* pack_;
  std::map<EnemyId, KindId> kinds_; ///< of the pending and living
  std::string party_;               ///< as last told
  bool split_ = false;
  bool squads_ = false; ///< assignments and intents are told once the host has observed, and so shown that it cares
};

} // namespace muster::engine
