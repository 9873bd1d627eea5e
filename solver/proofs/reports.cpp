#include "claims.hpp"

#include "rules/kernel/sighting.hpp"

namespace muster::solver {
namespace {

using Report = Sighting<Term>;

Report any_report(const std::string& name) {
  const auto field = [&](const char* suffix) { return variable(name + "_" + suffix); };
  return {field("serial"), field("observer"), field("player"),    field("life"), field("x"),
          field("y"),      field("z"),        {field("seen_at")}, field("force")};
}

Truth same(const Report& a, const Report& b) {
  const auto& [serial, observer, player, life, x, y, z, seen_at, force] = a;
  return all({serial == b.serial, observer == b.observer, player == b.player, life == b.life, x == b.x, y == b.y,
              z == b.z, seen_at == b.seen_at, force == b.force});
}

/// A serial belongs to one sighting, so whatever bears it is that sighting.
Truth agrees_with(const Report& report, const Report& real) {
  return implies(report.serial == real.serial, same(report, real));
}

} // namespace

void prove_report_age(Proof& proof, const Pack& pack) {
  const Report real = any_report("real"); // any one sighting that `observe` made
  const Report held = any_report("held");
  const Report heard = any_report("heard");
  const Report third = any_report("third");
  const Report merged = merge(held, heard);

  const Truth genuine = all({real.serial > 0, agrees_with(held, real), agrees_with(heard, real)});
  proof.require("report-age.start", real.serial > 0, agrees_with(Report{}, real));
  proof.require_possible("report-age.merge", genuine && merged.serial == real.serial && held.serial < real.serial);
  proof.require("report-age.merge", genuine, agrees_with(merged, real) && (same(merged, held) || same(merged, heard)));

  const Truth consistent = all({agrees_with(held, heard), agrees_with(held, third), agrees_with(heard, third)});
  proof.require_possible("report-age.any-order",
                         consistent && held.serial < heard.serial && heard.serial < third.serial);
  proof.require("report-age.any-order", consistent,
                all({merged.serial == greatest(held.serial, heard.serial), same(merged, merge(heard, held)),
                     same(merge(merged, third), merge(held, merge(heard, third)))}));
  proof.require("report-age.echo", consistent, same(merge(held, merged), merged) && same(merge(held, held), held));

  const MillisOf<Term> now{variable("now")};
  const MillisOf<Term> memory{pack.squads.memory.value};
  const Truth passed_on = genuine && merged.serial == real.serial && remembered(merged, now, memory);
  proof.require_possible("report-age.memory", passed_on);
  proof.require("report-age.memory", passed_on, now <= real.seen_at + memory);

  const Range<Int> times{0, limits::run_time.value};
  proof.require("report-age.overflow",
                within(now.value, times) && within(held.seen_at.value, times) && within(heard.seen_at.value, times),
                fits_64_bits({merged.serial, merged.seen_at.value}, remembered(merged, now, memory)));
}

} // namespace muster::solver
