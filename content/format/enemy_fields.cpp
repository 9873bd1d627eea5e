// The fields of enemies, their bodies, and templates.
#include "common_shapes.hpp"

namespace muster::content::format {

void state(Fields<KindCount>& count) {
  count.computed<&KindCount::kind>("enemy");
  count.computed<&KindCount::count>("count");
}

void state(Fields<Kind>& enemy) {
  enemy.noun = "an enemy";
  enemy.parent = "variant_of";
  enemy.computed<&Kind::name>("name");
  enemy
      .optional("cost", credits(),
                "What one such enemy costs, which may be 0. Required if a pool lists the enemy, or a template that is "
                "not only summoned.")
      .fills<&Kind::cost>("cost_microcredits");
  enemy.with_default("weight", weight(), "1", "The enemy's weight in a pool entry that gives none.");
  enemy
      .with_default("role", name_in(Subject::role), R"("melee")",
                    "`melee`, `ranged`, `sniper`, `support`, or one of `roles`. It is also a label.")
      .fills<&Kind::role>();
  enemy
      .with_default("tier", new_name(), R"("normal")",
                    "`normal`, `elite`, `boss`, or any other name. It is also a label.")
      .fills<&Kind::tier>();
  enemy.optional("tags", list(new_name()), "More labels.").computed<&Kind::labels>("labels");
  enemy.optional("variant_of", name_in(Subject::enemy),
                 "The enemy from which this one takes each field that it does not set. That enemy's id and tags become "
                 "labels of this one.");
  enemy
      .optional("splits_into", enemy_counts(0),
                "The enemies born at its death, and how many of each. They are born in the order written. Cycles are "
                "refused.")
      .fills<&Kind::splits_into>();
  enemy
      .optional("reaction_s", seconds(),
                "How long this enemy may not attack after its birth. By default, `arrival.reaction_s`.")
      .fills<&Kind::reaction>("reaction_ms");
  enemy.with_default("body", name_in(Subject::body), R"("default")", "Its shape: `default`, or one of `bodies`.")
      .fills<&Kind::body>();
  enemy.optional("summons", set_of(Subject::premade), "The templates that it may ask for, with the input `summon`.")
      .fills<&Kind::summons>()
      .omitted_at_default();
  enemy.computed<&Kind::peak>("peak");
  enemy.computed<&Kind::slots>("slots");
  enemy.computed<&Kind::max_alive>("max_alive");
}

void state(Fields<BodyType>& body) {
  constexpr Int largest = 100'000;
  body.noun = "a body";
  body.computed<&BodyType::name>("name");
  body.with_default("radius_m", decimal(above_zero, largest), "0.4", "Its radius. By default, {}.")
      .fills<&BodyType::radius>("radius_mm");
  body.with_default("height_m", decimal(above_zero, largest), "1.8", "Its height. By default, {}.")
      .fills<&BodyType::height>("height_mm");
  body.with_default("climb_m", decimal(0, largest), "0.5", "The highest step that it can take. By default, {}.")
      .fills<&BodyType::climb>("climb_mm");
  body.with_default("slope_deg", whole(1, 89), "45", "The steepest ground that it can walk. By default, {}.")
      .fills<&BodyType::slope>();
  body.optional("flying", flag(), "Whether it flies. By default, `false`.").fills<&BodyType::flying>();
  body.with_default("speed_m_per_s", decimal(0, largest), "4.5",
                    "How fast it moves in a simulated match. By default, {}.")
      .fills<&BodyType::speed>("speed_mm_per_s");
}

void state(Fields<Template>& group) {
  group.noun = "a template";
  group.computed<&Template::name>("name");
  group.required("members", enemy_counts(1), "Its enemies, in order of arrival, and how many of each.")
      .fills<&Template::members>();
  group.with_default("weight", weight(), "1", "Its weight among a profile's templates.")
      .fills<&Template::weight>("weight_milli");
  state_when(group);
  state_ration(group);
}

} // namespace muster::content::format
