#include "offers.hpp"

namespace muster::audit {
namespace {

Range<Int> party_sizes(const Known& known) { return known.players.value_or(Range<Int>{1, known.pack->max_players}); }

template <class T> bool overlap(Range<T> a, Range<T> b) { return a.min <= b.max && b.min <= a.max; }

bool may_hold(const Known& known, const When& when) {
  return overlap(when.players, party_sizes(known)) &&
         (!known.stage_number || when.stage_number.contains(*known.stage_number)) &&
         (!when.difficulties || std::ranges::count(*when.difficulties, known.difficulty) > 0);
}

bool is_on_time(const Known& known, const When& when) {
  return overlap(when.time, {known.now - known.leeway.time, known.now + known.leeway.time});
}

void add_templates(const Known& known, const Form& form, const std::vector<KindId>& members, std::vector<Way>& ways) {
  for (std::size_t index = 0; index < form.level->templates.size(); ++index) {
    const Template& row = known.pack->templates[form.level->templates[index]];
    if (may_hold(known, row.when) && std::ranges::is_permutation(properties::kinds_in(row.members), members))
      ways.push_back({form, {Mode::premade, index}, is_on_time(known, row.when)});
  }
}

void add_singles(const Known& known, const Form& form, const std::vector<KindId>& members, std::vector<Way>& ways) {
  if (std::ranges::count(members, members.front()) != std::ssize(members)) return;
  for (std::size_t index = 0; index < form.level->pool.size(); ++index) {
    const PoolEntry& entry = form.level->pool[index];
    if (!may_hold(known, entry.when) || !size_of(form.terms, entry).contains(std::ssize(members))) continue;
    if (entry.kind == members.front()) ways.push_back({form, {Mode::single, index}, is_on_time(known, entry.when)});
    for (std::size_t row = 0; row < entry.promotions.size(); ++row) {
      if (entry.promotions[row].kind == members.front())
        ways.push_back({form, {Mode::single, index, row}, is_on_time(known, entry.when)});
    }
  }
}

void add_procedural(const Known& known, const Form& form, const std::vector<KindId>& members, std::vector<Way>& ways) {
  if (!form.terms.group_size.contains(std::ssize(members))) return;
  const std::vector<PoolEntry>& pool = form.level->pool;
  const auto entry_of = [&](KindId kind, bool on_time) {
    return std::ranges::find_if(pool, [&](const PoolEntry& entry) {
      return entry.kind == kind && may_hold(known, entry.when) && (!on_time || is_on_time(known, entry.when));
    });
  };
  const auto has_all = [&](bool on_time) {
    return std::ranges::all_of(members, [&](KindId kind) { return entry_of(kind, on_time) != pool.end(); });
  };
  if (has_all(false))
    ways.push_back(
        {form, {Mode::procedural, index_of(entry_of(members.front(), false) - pool.begin())}, has_all(true)});
}

double real_factor(Factor factor) { return static_cast<double>(factor.value) / unit_factor.value; }

/// The highest factor of a table whose last row holds, over those row numbers.
double highest_row(const std::vector<Factor>& rows, Range<Int> numbers) {
  Factor most = properties::row_or_last(rows, numbers.max);
  for (Int number = numbers.min; number <= std::min<Int>(numbers.max, std::ssize(rows)); ++number)
    most = std::max(most, properties::row_or_last(rows, number));
  return real_factor(most);
}

} // namespace

std::vector<Form> possible_forms(const Known& known, std::optional<ProfileId> profile) {
  std::vector<Form> forms;
  for (const ProfileId id : profile ? std::vector{*profile} : known.pack->profiles.ids()) {
    const Profile& base = known.pack->profiles[id];
    const Int levels = known.stage_number ? 1 : std::max<Int>(std::ssize(base.levels), 1);
    for (Int number = 1; number <= levels; ++number) {
      const Profile& level = properties::level_of(base, known.stage_number.value_or(number));
      for (Int players = party_sizes(known).min; players <= party_sizes(known).max; ++players) {
        const Form form{id, &level, properties::terms_of(level, known.difficulty, players)};
        if (forms.empty() || forms.back().level != &level || forms.back().terms != form.terms) forms.push_back(form);
      }
    }
  }
  return forms;
}

std::vector<Way> ways_to_buy(const Known& known, const std::vector<Form>& forms, const std::vector<KindId>& members,
                             std::optional<Mode> mode) {
  std::vector<Way> ways;
  if (members.empty()) return ways;
  for (const Form& form : forms) {
    const auto may_be = [&](Mode one) {
      return mode.value_or(one) == one && form.level->modes[index_of(one)].value > 0;
    };
    if (may_be(Mode::single)) add_singles(known, form, members, ways);
    if (may_be(Mode::premade)) add_templates(known, form, members, ways);
    if (may_be(Mode::procedural)) add_procedural(known, form, members, ways);
  }
  return ways;
}

Millis shortest_wait(const Form& form) {
  Millis wait = std::min(form.terms.cadence.min, form.level->after_purchase.value_or(form.terms.cadence).min);
  for (const MeterScale& scale : form.level->cadence_scale) {
    const Factor least = std::ranges::min(scale.rows, std::less{}, &MeterScale::Row::value).value;
    wait = std::min(Millis{scale_down(wait.value, least)}, limits::run_time);
  }
  return wait;
}

double highest_rate(const Known& known, const Profile& profile) {
  const Scale& scale = profile.scale;
  const Millis now = known.now + known.leeway.time;
  const Range<Int> stages{known.stage_number.value_or(1), known.stage_number.value_or(limits::stage_number)};
  Factor of_time;
  for (const TimeRow& row : scale.time) of_time = row.from <= now ? std::max(of_time, row.factor) : of_time;
  double rate = static_cast<double>(profile.income.value) * real_factor(of_time) * highest_row(scale.stage, stages) *
                real_factor(scale.difficulty[index_of(known.difficulty)]) *
                highest_row(scale.players, party_sizes(known));
  for (const MeterScale& meter : scale.meters)
    rate *= real_factor(std::ranges::max(meter.rows, std::less{}, &MeterScale::Row::value).value);
  if (const std::optional<Coefficient>& row = scale.coefficient) {
    const auto steps = static_cast<double>(std::clamp<Int>((now - row->from).value / row->every.value, 0, row->steps));
    const double risen =
        highest_row(row->start, party_sizes(known)) + highest_row(row->gain, party_sizes(known)) * steps;
    rate *= 1 + real_factor(row->weight) * risen * highest_row(row->stage, stages);
  }
  return rate;
}

} // namespace muster::audit
