// `unsafe-cue`: a cue's anchor takes the place of the ring, and so of its inner radius.
#include "passes.hpp"

#include <fmt/format.h>

namespace muster::solver {

void lint_unsafe_cues(const Pack& pack, const StageModel& stage, Findings& findings) {
  const Length inner = pack.arrival.ring.min;
  for (const CueWindow& listed : stage.cues) {
    const Cue& cue = pack.cues[listed.cue];
    const bool is_chosen = findings.locations().is_set({"cues", cue.name, "keep_inner_radius"});
    if (!cue.anchor || cue.keep_inner_radius || is_chosen || inner == Length{0} || releasable(pack, cue).empty())
      continue;
    const Anchor& anchor = pack.anchors[*cue.anchor];
    const auto born_on_top = [&pack, &cue, &anchor, id = listed.cue](ScriptedHost& host, const Events& /*events*/) {
      invite(host, pack, cue);
      if (!host.state().request || host.group_of(host.state().queue.front().body).cue != id) {
        kill_everyone(host);
        return false;
      }
      host.walk_to(anchor.pos);
      return host.state().request &&
             find_event<event::Born>(host.play({input::Placed{host.state().request->id, anchor.pos}})) != nullptr;
    };
    Window window = window_of(cue.when);
    window.time.min = Millis{0};
    findings.add({"unsafe-cue",
                  Severity::warning,
                  findings.locations().find({"cues", cue.name, "anchor"}),
                  fmt::format("a member of cue {} can be born on top of a player", ticked(cue.name)),
                  {fmt::format("anchor {} takes the place of the ring, which keeps births {} m away",
                               ticked(anchor.name), content::format_thousandths(inner.value))},
                  "set its `keep_inner_radius` to true, as format 2 does, or to false if this is meant",
                  {cue.name, pack.stages[stage.setting.stage].name}},
                 nullptr, {scene_in(stage, stage.phases.front(), window), born_on_top});
  }
}

} // namespace muster::solver
