#include "compare.hpp"

#include "cli/chance/words.hpp"
#include "cli/wording.hpp"
#include "content/text.hpp"

#include <fmt/format.h>

#include <map>

namespace muster::cli {
namespace {

using content::ticked;

void add_verdicts(const Card& before, const Card& after, std::vector<Change>& changes) {
  const auto flip = [](auto from, auto to) {
    return Both<Figure>{std::string(name_of(from)), std::string(name_of(to))};
  };
  if (before.result != after.result)
    changes.push_back({Topic::verdict, "pack", "", "the pack", flip(before.result, after.result)});
  for (std::size_t index = 0; index < after.rows.size(); ++index) {
    const Row& row = after.rows[index];
    if (before.rows[index].verdict == row.verdict) continue;
    const std::string id(promise_of(row.guarantee).id);
    const std::string subject = ticked(id) + (row.problem ? ": " + content::printable(row.problem->message) : "");
    changes.push_back({Topic::verdict, "guarantee", id, subject, flip(before.rows[index].verdict, row.verdict)});
  }
}

/// Something that a version has or lacks. It has no line number, so moving it within the file is not a change.
struct Item {
  Change change;
  std::string state = "present";
};

std::vector<Item> findings_of(const Version& version) {
  std::vector<Item> items;
  for (const content::Finding& finding : version.card.findings) {
    const std::string subject = fmt::format("{}: {}", ticked(finding.code), content::printable(finding.message));
    items.push_back({{Topic::finding, finding.code, finding.message, subject}, std::string(name_of(finding.severity))});
  }
  return items;
}

std::vector<Item> contents_of(const Version& version) {
  const Pack& pack = version.document.pack;
  std::vector<Item> items;
  const auto add = [&](const std::string& kind, const std::string& name) {
    items.push_back({{Topic::content, kind, name, kind + " " + ticked(name)}});
  };
  for (const Kind& kind : pack.kinds) add("enemy", kind.name);
  for (const Template& premade : pack.templates) add("template", premade.name);
  for (const Profile& profile : pack.profiles) add("profile", profile.name);
  for (const Stage& stage : pack.stages) add("stage", stage.name);
  for (const Named& difficulty : pack.difficulties) add("difficulty", difficulty.name);
  for (const content::Waiver& waiver : version.document.waivers) add("waiver", waiver.id);
  for (const content::Expectation& expected : version.document.expectations) {
    const std::string said = expectation_in_words(pack, expected);
    items.push_back({{Topic::content, "expectation", said, "expectation: " + said}});
  }
  for (const content::ExpectedChance& expected : version.document.chances) {
    const std::string said = expectation_in_words(pack, expected);
    items.push_back({{Topic::content, "expectation", said, "expectation: " + said}});
  }
  return items;
}

/// Adds a change for each item that has no match among `others`. The item's state goes in `side`, before or after.
void add_unmatched(const std::vector<Item>& items, const std::vector<Item>& others, Figure Both<Figure>::*side,
                   std::vector<Change>& changes) {
  const auto key_of = [](const Item& item) { return item.change.kind + ' ' + item.change.name; };
  std::map<std::string, Int> partners;
  for (const Item& other : others) ++partners[key_of(other)];
  for (const Item& item : items) {
    if (--partners[key_of(item)] < 0) changes.emplace_back(item.change).figures.*side = item.state;
  }
}

} // namespace

std::vector<Change> card_changes(const Both<Version>& versions) {
  std::vector<Change> changes;
  add_verdicts(versions.before.card, versions.after.card, changes);
  for (const auto items_of : {findings_of, contents_of}) {
    const Both<std::vector<Item>> items{items_of(versions.before), items_of(versions.after)};
    add_unmatched(items.after, items.before, &Both<Figure>::after, changes);
    add_unmatched(items.before, items.after, &Both<Figure>::before, changes);
  }
  return changes;
}

} // namespace muster::cli
