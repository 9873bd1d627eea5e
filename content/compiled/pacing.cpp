// Phases, levels, meters, anchors and cues in the compiled form.
#include "values.hpp"

namespace muster::content::compiled {
namespace {

void write_meter(Writer& out, const Meter& meter) {
  out.key("name").text(meter.name);
  write(out.key("bounds"), meter.bounds);
  write(out.key("start"), meter.start);
  out.key("host").flag(meter.host);
  write_if(out.key("drift"), meter.drift, [&](const Drift& drift) {
    write(out.key("by"), drift.by);
    write(out.key("every_ms"), drift.every);
  });
  write(out.key("per_stage"), meter.per_stage);
  write_if(out.key("kills"), meter.kills, [&](const KillScore& score) {
    write(out.key("points"), score.points);
    write_if(out.key("fade_mm"), score.fade, [&](Range<Length> fade) {
      write(out.key("min"), fade.min);
      write(out.key("max"), fade.max);
    });
    write(out.key("hidden_milli"), score.hidden);
    write(out.key("facing_away_milli"), score.facing_away);
  });
}

void write_cue(Writer& out, const Cue& cue, const Pack& pack) {
  constexpr Length none{-1};
  out.key("name").text(cue.name);
  write_counts(out.key("members"), cue.members);
  write(out.key("at_ms"), cue.at);
  write_when(out, cue.when, pack);
  write(out.key("anchor"), index_or_none(cue.anchor));
  write(out.key("near_mm"), cue.near.value_or(none));
  write(out.key("sleep_mm"), cue.sleep.value_or(none));
  out.key("objective").text(name_of(cue.objective));
  write_if(out.key("patrol"), cue.patrol, [&](const Patrol& patrol) {
    write_all(out.key("route_mm"), patrol.route);
    write(out.key("pause_ms"), patrol.pause);
  });
}

} // namespace

void write_phasing(Writer& out, const Profile& profile, const Pack& pack) {
  write_meter_scales(out.key("cadence_scale"), profile.cadence_scale);
  write(out.key("anchor"), index_or_none(profile.anchor));
  write_all(out.key("resets"), profile.resets);
  write_rows(out.key("next"), Layout::one_line, profile.next, [&](const Successor& next) {
    write(out.key("profile"), next.profile);
    write(out.key("after_ms"), next.after);
    write_when(out, next.when, pack);
  });
  write_rows(out.key("levels"), Layout::one_line, profile.levels, [&](const Profile& level) {
    write(out.key("cadence_ms"), level.cadence);
    write(out.key("limit"), level.limit);
    write(out.key("group_size"), level.group_size);
    out.key("entry_sizes").list(Layout::one_line, level.pool, [&](const PoolEntry& entry) {
      write(out, entry.group_size);
    });
  });
}

void write_pacing(Writer& out, const Pack& pack) {
  write_rows(out.key("meters"), Layout::one_line, pack.meters, [&](const Meter& row) { write_meter(out, row); });
  write_rows(out.key("anchors"), Layout::one_line, pack.anchors, [&](const Anchor& anchor) {
    out.key("name").text(anchor.name);
    write(out.key("pos_mm"), anchor.pos);
    write(out.key("radius_mm"), anchor.radius);
  });
  write_rows(out.key("cues"), Layout::one_line, pack.cues, [&](const Cue& row) { write_cue(out, row, pack); });
}

} // namespace muster::content::compiled
