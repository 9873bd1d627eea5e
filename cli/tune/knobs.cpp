#include "knobs.hpp"

#include "cli/diff/fields.hpp"
#include "cli/load.hpp"
#include "content/text.hpp"
#include "rewrite.hpp"
#include "rules/overloaded.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::cli {
namespace {

namespace format = content::format;
using content::FieldPath;
using content::json::Type;
using content::json::Value;

bool is_among(std::string_view word, std::initializer_list<std::string_view> all) {
  return std::ranges::count(all, word) > 0;
}

bool lies_under(const FieldPath& path, const FieldPath& outer) {
  return !outer.empty() && outer.size() <= path.size() && std::equal(outer.begin(), outer.end(), path.begin());
}

/// Walks the file beside the format, and lists each number, range, word and flag that is written or could be.
struct KnobFinder {
  const content::Document& document;
  std::vector<Knob> knobs{};

  /// `value` is null for a field that is not written.
  void walk(const Value* value, const format::AnyShape& shape, Knob knob, std::string_view default_json = {}) {
    if (value != nullptr && value->type == Type::null) value = nullptr;
    knob.written = value != nullptr;
    if (knob.name == "population.max_alive") add_missing_max_alive(shape, knob);
    std::visit(
        Overloaded{[&](const format::Number& number) { add_number(std::move(knob), number, default_json); },
                   [&](const format::Interval& range) { add_number(std::move(knob), range.end, default_json); },
                   [&](const format::Flag&) {
                     add_choice(std::move(knob), {"true", "false"}, "", default_json);
                   },
                   [&](const format::Word& word) { add_choice(std::move(knob), word.choices, "\"", default_json); },
                   [&](const format::Record& record) { walk_record(value, record, knob); },
                   [&](const format::Pair& pair) {
                     walk_items(value, {pair.first.get(), pair.second.get()}, knob);
                   },
                   [&](const auto&) {
                     walk_items(value, {item_shape(shape), item_shape(shape)}, knob);
                   }},
        shape.is);
  }

  /// A field that is `null` is as one that is absent.
  [[nodiscard]] bool is_set(const FieldPath& path) const {
    return document.locations.is_set(path) && document.locations.text(path) != "null";
  }

  /// Only for labels that need no escape in JSON.
  void add_missing_max_alive(const format::AnyShape& shape, const Knob& outer) {
    const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    for (const Named& label : document.pack.labels) {
      const Knob knob = inner(outer, label.name, label.name);
      if (!document.locations.is_set(knob.path) && std::ranges::all_of(label.name, is_plain))
        walk(nullptr, *item_shape(shape), knob);
    }
  }

  void walk_record(const Value* value, const format::Record& record, const Knob& outer) {
    // Any other object that is not written is either inherited, and would be replaced whole, or switches a rule on.
    if (value == nullptr &&
        (!is_among(outer.path.back(), {"when", "population", "arrival", "entry_burst"}) || is_set(outer.path)))
      return;
    for (const format::Field& field : record.fields) {
      if (outer.path.empty() && is_among(field.name, {"expect", "waive", "warn", "format", "max_players"})) continue;
      const bool differs = document.format > 1 && !field.default_in_format_2.empty();
      walk(value != nullptr ? value->find(field.name) : nullptr, *field.shape, inner(outer, field.name, field.name),
           differs ? field.default_in_format_2 : field.default_json);
    }
  }

  /// `shapes` are the first item's, and the others'.
  void walk_items(const Value* value, std::array<const format::AnyShape*, 2> shapes, const Knob& outer) {
    if (value == nullptr || shapes[0] == nullptr) return;
    const std::vector<std::string> steps = steps_into(outer.path, *value);
    for (std::size_t index = 0; index < steps.size(); ++index) {
      const Value* item = value->children[index];
      walk(item, *shapes[index == 0 ? 0 : 1],
           inner(outer, value->type == Type::list ? std::to_string(index) : item->key, steps[index]));
    }
  }

  static Knob inner(const Knob& outer, std::string_view key, std::string_view step) {
    Knob knob{outer.path, outer.name.empty() ? std::string(step) : fmt::format("{}.{}", outer.name, step)};
    knob.path.emplace_back(key);
    return knob;
  }

  void add_number(Knob knob, const format::Number& range, std::string_view default_json) {
    knob.range = range;
    const auto read = [&](std::string_view text) {
      if (const auto number = content::parse_decimal(text)) knob.ends.push_back(number->thousandths);
    };
    read(is_set(knob.path) ? document.locations.text(knob.path) : default_json);
    for (const char* end : {"0", "1"}) read(document.locations.text(inner(knob, end, end).path));
    if (knob.ends.size() == 1) knob.before = content::format_thousandths(knob.ends[0]);
    if (knob.ends.size() == 2)
      knob.before =
          fmt::format("[{}, {}]", content::format_thousandths(knob.ends[0]), content::format_thousandths(knob.ends[1]));
    if (knob.ends.empty() && (knob.path.back() == "limit" || knob.name.starts_with("population.max_alive.")))
      knob.ends = {document.pack.population.hard_cap * 1000};
    knobs.push_back(std::move(knob));
  }

  void add_choice(Knob knob, const std::vector<std::string_view>& choices, std::string_view quote,
                  std::string_view default_json) {
    const auto literal = [&](std::string_view word) { return fmt::format("{0}{1}{0}", quote, word); };
    if (!default_json.empty()) knob.before = default_json;
    if (is_set(knob.path)) knob.before = literal(document.locations.text(knob.path));
    std::ranges::transform(choices, std::back_inserter(knob.choices), literal);
    std::erase(knob.choices, knob.before);
    knobs.push_back(std::move(knob));
  }
};

/// Whether the knob belongs to an enemy, a pool entry or a `max_alive` with one of the labels.
bool concerns(const Pack& pack, const FieldPath& path, const std::set<LabelId>& labels) {
  std::optional<KindId> kind = path[0] == "enemies" ? pack.kinds.find(path[1]) : std::nullopt;
  if (path[0] == "profiles" && path.size() > 4 && path[2] == "pool")
    kind = pack.profiles[*pack.profiles.find(path[1])].pool[std::stoul(path[3])].kind;
  return std::ranges::any_of(labels, [&](LabelId label) {
    return kind ? has_label(pack.kinds[*kind], label)
                : path == FieldPath{"population", "max_alive", pack.labels[label].name};
  });
}

/// The fields that set the pace. What the checks themselves demand is left alone, and so is how enemies fight.
bool is_usual(const Knob& knob, bool is_concerned) {
  const FieldPath& path = knob.path;
  const std::string& field = path.back();
  if (!knob.choices.empty()) return knob.written && field == "descendants";
  if (field == "stagger_s") return true;
  if (!knob.written) {
    if (path.size() == 3 && path[0] == "profiles")
      return is_among(field,
                      {"limit", "start_credits", "income_per_s", "ceiling", "cadence_s", "group_size", "patience_s"});
    return is_concerned &&
           (field == "from_s" || path[0] == "population" || (field == "weight" && path[0] == "enemies"));
  }
  if (path[0] == "enemies") return is_among(path[2], {"cost", "weight", "splits_into"});
  return is_among(path[0], {"population", "templates", "profiles", "stages", "cues", "meters"});
}

double reluctance_of(const Knob& knob, bool is_concerned, bool is_pointed_at) {
  const auto has = [&](const char* key) { return std::ranges::count(knob.path, key) > 0; };
  const bool is_identity = has("splits_into") || has("members") || has("count"); // what a thing is, not how often
  const bool is_roundabout = !is_pointed_at && is_among(knob.path.back(), {"boss_slots", "slots", "stagger_s"});
  return (is_identity || is_roundabout ? 1.5 : 0) + (knob.written ? 0 : 0.4) - (is_concerned ? 0.3 : 0) -
         (is_pointed_at ? 0.5 : 0);
}

bool is_named(const Knob& knob, const std::string& name) {
  if (knob.name == "population.hard_cap") return name == knob.name || name == "hard_cap";
  std::string by_index;
  for (const std::string& step : knob.path) by_index += (by_index.empty() ? "" : ".") + step;
  return name == knob.name || name == by_index;
}

void require_known(const std::vector<Knob>& all, const std::string& name) {
  if (is_among(name.substr(0, name.find('.')), {"expect", "waive", "max_players"}))
    throw Unusable("`tune` never changes `expect`, `waive` or `max_players`: they say what the pack must do");
  std::vector<std::string_view> known;
  for (const Knob& knob : all) {
    if (is_named(knob, name) || knob.name.starts_with(name + '.')) return;
    known.push_back(knob.name);
  }
  refuse_name("number, word or flag to vary called", name, known);
}

} // namespace

std::vector<Knob> knobs_of(const parts::PackFiles& pack, const content::Document& document,
                           const std::vector<std::string>& vary, const Hints& hints) {
  const parts::Joined joined = parts::join_files(pack);
  KnobFinder finder{document};
  finder.walk_record(joined.root, format::pack_record(), {});
  for (const std::string& name : vary) require_known(finder.knobs, name);

  std::vector<Knob> knobs;
  for (Knob& knob : finder.knobs) {
    const bool is_concerned = concerns(document.pack, knob.path, hints.labels);
    const auto binds = [&](const FieldPath& field) {
      return knob.written ? lies_under(knob.path, field) : knob.path == field;
    };
    const bool is_pointed_at =
        std::ranges::any_of(hints.fields, binds) ||
        (knob.written && std::ranges::count(hints.spans, document.locations.find(knob.path)) > 0);
    const bool is_demand = knob.path.back() == "hard_cap" || std::ranges::count(knob.path, "entry_burst") > 0;
    const bool is_open = !is_demand && (is_pointed_at || is_usual(knob, is_concerned));
    const auto is_asked = [&](const std::string& name) {
      const bool asks_for_budget = is_demand && name.ends_with("entry_burst");
      return is_named(knob, name) ||
             (knob.name.starts_with(name + '.') && (is_open || asks_for_budget || (knob.written && !is_demand)));
    };
    knob.is_pointed_at = is_pointed_at || is_concerned;
    knob.reluctance = reluctance_of(knob, is_concerned, is_pointed_at);
    // An edit to the base reaches the base game and its other add-ons too.
    if (pack.files[place_to_edit(pack, *joined.root, knob.path).value->span.file].layer > 0) knob.reluctance += 1;
    if (vary.empty() ? is_open : std::ranges::any_of(vary, is_asked)) knobs.push_back(std::move(knob));
  }
  if (knobs.empty() && !vary.empty() && !hints.spans.empty())
    throw Unusable(
        fmt::format("{} holds nothing that `tune` changes by itself: name one field", content::ticked(vary.front())));
  std::ranges::stable_sort(knobs, std::less{}, &Knob::reluctance);
  return knobs;
}

} // namespace muster::cli
