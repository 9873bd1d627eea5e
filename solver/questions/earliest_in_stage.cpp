// `earliest --since stage` is `earliest` on the pack as a late stage sees it. The bound is the least over ranges of
// starts that cover them all, and each witness is played again on the real pack, from one real start.
#include "earliest.hpp"

#include "late_starts.hpp"
#include "solver/model/kills.hpp"
#include "solver/model/late_start.hpp"
#include "solver/witness/measure.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

class LateFinder {
public:
  LateFinder(const Pack& pack, const content::EarliestQuestion& question, const content::Scope& settled, BossPart boss)
      : pack_(pack), question_(question), settled_(settled), boss_(boss) {}

  Bracket find() && {
    std::vector<Millis> starts = turning_points(pack_);
    const Millis last = starts.back();
    result_.low = bound_over({Millis{0}, last});
    for (const Millis start : {greatest(last, drift_ends()), Millis{0}}) try_start(start);
    if (is_exact(result_) || starts.size() > most_starts_tried) return std::move(result_);
    Int bound = never;
    for (std::size_t index = 0; index < starts.size(); ++index) {
      // Later starts than the last are no better, since all that still changes is that offers close.
      const bool is_last = index + 1 == starts.size();
      bound = std::min(bound, bound_over({starts[index], is_last ? last : starts[index + 1] - Millis{1}}));
      try_start(starts[index]);
    }
    result_.low = std::max(result_.low, bound);
    require_no_sooner("`earliest`", result_.low, result_.high);
    return std::move(result_);
  }

private:
  [[nodiscard]] bool is_inherited(MeterId meter) const {
    return solver::is_inherited(pack_, *settled_.stage, *settled_.stage_number, meter);
  }

  /// When every meter has drifted as far as it can.
  [[nodiscard]] Millis drift_ends() const {
    Millis time;
    for (const MeterId id : pack_.meters.ids()) {
      const Meter& meter = pack_.meters[id];
      if (!is_inherited(id) || !meter.drift || meter.drift->by == 0) continue;
      const Int ticks = (meter.bounds.max - meter.bounds.min) / std::abs(meter.drift->by) + 1;
      time =
          greatest(time, meter.drift->every * std::min(ticks, limits::run_time.value / 2 / meter.drift->every.value));
    }
    return time;
  }

  /// An inherited meter may have any value. Drift ticks at multiples of run time, so any other that drifts may be a
  /// tick ahead: either it too may have any value, or the stage is taken to have started a tick sooner.
  [[nodiscard]] Int bound_over(Range<Millis> starts) const {
    Pack freed = pack_;
    Millis tick;
    for (const MeterId id : pack_.meters.ids()) {
      Meter& meter = freed.meters[id];
      meter.host = meter.host || (is_inherited(id) && (meter.drift || meter.kills));
      if (meter.drift && !meter.host) tick = greatest(tick, meter.drift->every);
    }
    Int bound = 0;
    // A sooner start is no kinder to a stage whose own clock can close an offer.
    if (tick > Millis{0} && !has_own_clock(pack_, pack_.stages[*settled_.stage])) {
      bound = earliest_in_run(seen_from(freed, {greatest(starts.min - tick, Millis{0}), starts.max}), question_,
                              settled_, boss_)
                  .low;
      if (bound != never) bound = std::max<Int>(bound - tick.value, 0);
    }
    for (Meter& meter : freed.meters.rows) meter.host = meter.host || meter.drift;
    return std::max(bound, earliest_in_run(seen_from(std::move(freed), starts), question_, settled_, boss_).low);
  }

  void try_start(Millis start) {
    if (is_exact(result_)) return;
    Pack late = seen_from(pack_, {start, start});
    for (const MeterId id : pack_.meters.ids()) {
      Meter& meter = late.meters[id];
      if (!is_inherited(id) || !meter.drift) continue;
      const Int ticks = std::min(start.value / meter.drift->every.value, limits::meter);
      meter.start = std::clamp(meter.start + ticks * meter.drift->by, meter.bounds.min, meter.bounds.max);
    }
    Bracket found = earliest_in_run(late, question_, settled_, boss_);
    if (!result_.witness) result_.advice = found.advice;
    if (!found.witness) return;

    engine::Script& script = *found.witness;
    const Millis started = put_off(pack_, script.inputs, start);
    const Achieved achieved = most_alive(pack_, script, with_label(question_.of), settled_.profile, question_.count);
    const Int time = (achieved.time - started).value;
    if (achieved.value < question_.count || time < 0 || time >= result_.high) return;
    require_no_sooner("`earliest`", result_.low, time);
    result_ = {result_.low, time, cut_at(std::move(script), achieved), {}, Found{found.found->setting, 0, started}};
  }

  const Pack& pack_;
  const content::EarliestQuestion& question_;
  const content::Scope& settled_;
  BossPart boss_;
  Bracket result_{0, never};
};

} // namespace

Bracket earliest_in_stage(const Pack& pack, const content::EarliestQuestion& question, const content::Scope& settled,
                          BossPart boss) {
  return LateFinder(pack, question, settled, boss).find();
}

} // namespace muster::solver
