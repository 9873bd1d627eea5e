#include "write.hpp"

#include "content/compile.hpp"
#include "fields.hpp"
#include "rules/offer.hpp"

#include <nlohmann/json.hpp>

namespace muster::engine {
namespace {

using OrderedJson = nlohmann::ordered_json;

class Writer {
public:
  explicit Writer(const Pack& pack) : pack_(pack) {}

  template <class T> void add_fields(OrderedJson& object, const T& value) const {
    fields(value, [&](const char* name, const auto& field, auto... mark) { put(object, name, field, mark...); });
  }

  template <class Variant> OrderedJson tagged(const Variant& variant, const auto& types) const {
    OrderedJson object{{"type", types[variant.index()]}};
    std::visit([&](const auto& value) { add_fields(object, value); }, variant);
    return object;
  }

  template <class T> OrderedJson json(const T& value) const {
    if constexpr (requires { names(value); }) {
      return name_of(value);
    } else if constexpr (std::is_enum_v<T>) {
      return number_of(value);
    } else if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
      return value;
    } else {
      OrderedJson object = OrderedJson::object();
      add_fields(object, value);
      return object;
    }
  }

  template <class T> OrderedJson json(const std::vector<T>& list) const {
    OrderedJson array = OrderedJson::array();
    for (const T& item : list) array.push_back(json(item));
    return array;
  }

  template <class Unit> OrderedJson json(const Quantity<Unit>& quantity) const { return quantity.value; }
  OrderedJson json(const KindId& kind) const { return pack_.kinds[kind].name; }
  OrderedJson json(const ProfileId& profile) const { return pack_.profiles[profile].name; }
  OrderedJson json(const MeterId& meter) const { return pack_.meters[meter].name; }
  OrderedJson json(const AnchorId& anchor) const { return pack_.anchors[anchor].name; }
  OrderedJson json(const CueId& cue) const { return pack_.cues[cue].name; }
  OrderedJson json(const TemplateId& premade) const { return pack_.templates[premade].name; }
  static OrderedJson json(const Position& pos) { return OrderedJson::array({pos.x, pos.y, pos.z}); }

  static OrderedJson json(const RolledChoice& choice) {
    return std::visit([](const auto& value) { return OrderedJson(value); }, choice);
  }

private:
  template <class T> void put(OrderedJson& object, const char* name, const T& field, OrEmpty /*mark*/ = {}) const {
    object[name] = json(field);
  }

  template <class T> void put(OrderedJson& object, const char* name, const std::optional<T>& field) const {
    if (field) object[name] = json(*field);
  }

  template <class T>
  void put(OrderedJson& object, const char* name, const std::optional<T>& field, OrNull /*mark*/) const {
    object[name] = field ? json(*field) : OrderedJson(nullptr);
  }

  template <class T> void put(OrderedJson& object, const char* name, const T& field, IfSet /*mark*/) const {
    if (field != T{}) object[name] = json(field);
  }

  const Pack& pack_;
};

/// Adds the name of the choice that was not bought, because an index alone tells a reader little.
void name_choice(OrderedJson& object, const Pack& pack, const event::Skipped& skipped) {
  if (!skipped.choice) return;
  const char* field = skipped.choice->mode == Mode::premade ? "template" : "enemy";
  object[field] = name_of_choice(pack, pack.profiles[skipped.profile], *skipped.choice);
}

std::string dump(const OrderedJson& json) { return json.dump(-1, ' ', false, OrderedJson::error_handler_t::replace); }

} // namespace

std::string header_text(const Pack& pack, std::uint64_t seed, DifficultyId difficulty,
                        const std::optional<Shows>& shows) {
  // The seed is a string because JavaScript tools lose digits above 2^53.
  OrderedJson header{{"trace", trace_format},
                     {"rules", rules_version},
                     {"pack", pack.name},
                     {"pack_hash", content::pack_hash(pack)},
                     {"seed", std::to_string(seed)},
                     {"difficulty", pack.difficulties[difficulty].name}};
  if (shows) Writer(pack).add_fields(header["shows"], *shows);
  return dump(header);
}

std::string input_text(const Pack& pack, const Input& input) {
  const Writer writer(pack);
  OrderedJson in = writer.tagged(input.action, input_types);
  if (input.rolls) in["rolls"] = writer.json(*input.rolls);
  return dump(in);
}

std::string outcome_text(const Pack& pack, const Events& events, const Totals& totals) {
  const Writer writer(pack);
  OrderedJson out = OrderedJson::array();
  for (const Event& event : events) {
    out.push_back(writer.tagged(event, event_types));
    if (const auto* skipped = std::get_if<event::Skipped>(&event)) name_choice(out.back(), pack, *skipped);
  }
  OrderedJson object = OrderedJson::object();
  object["out"] = std::move(out);
  writer.add_fields(object, totals);
  return dump(object);
}

std::string line_text(const Pack& pack, const Line& line) {
  return R"({"in":)" + input_text(pack, line.in) + ',' + outcome_text(pack, line.out, line.totals).substr(1);
}

std::string trace_text(const Pack& pack, const Script& script, std::optional<Shows> shows) {
  if (shows && !shows->line) shows->line = std::ssize(script.inputs) + 1;
  std::string text = header_text(pack, script.seed, script.difficulty, shows) + '\n';
  Run run(pack, script.seed, script.difficulty);
  for (const Input& input : script.inputs) text += line_text(pack, run.play(input)) + '\n';
  return text;
}

} // namespace muster::engine
