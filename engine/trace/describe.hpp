// Describes a run's lines as sentences in the game's words. Placement requests and passing time get no sentence.
#pragma once

#include "run.hpp"

#include <map>
#include <string>
#include <vector>

namespace muster::engine {

/// Such as "2 grunt, 1 marksman".
std::string members_in_words(const Pack& pack, const std::vector<KindCount>& counts);

/// Give it every line of a run, in order. The pack must outlive the describer.
class Describer {
public:
  explicit Describer(const Pack& pack) : pack_(&pack) {}

  /// Short lower-case sentences, safe for a terminal; none if nothing worth telling happened.
  std::vector<std::string> describe(const Line& line);

private:
  std::string sentence_for(const Input& input);
  std::string sentence_for(const Event& event, const Line& line);
  [[nodiscard]] std::string sentence_for(const event::Intends& intends) const;
  [[nodiscard]] std::string name(EnemyId id) const;

  const Pack* pack_;
  std::map<EnemyId, KindId> kinds_; ///< the kind of each pending or living enemy
  std::string party_;               ///< the last sentence about the party
  bool split_ = false;
  bool squads_ = false; ///< assignments and intents are described only once the host has sent an `observe`
};

} // namespace muster::engine
