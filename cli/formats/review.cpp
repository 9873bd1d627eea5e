// The report of `diff --git`: each comparison, and then what became of the other packs.
#include "changes.hpp"

#include "content/text.hpp"
#include "markdown.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace muster::cli {
namespace {

Json reviewed_json(const Reviewed& pack) {
  const auto file_json = [](const ChangedFile& file) {
    return Json::Object{{"path", file.path}, {"base", file.is_of_base}};
  };
  return Json::Object{{"path", pack.path},
                      {"status", name_of(pack.fate)},
                      {"verdict", pack.verdict ? Json(name_of(*pack.verdict)) : Json()},
                      {"files", pack.comparison ? array_of(pack.comparison->files, file_json) : Json::Array{}},
                      {"diff", pack.comparison ? changes_json(*pack.comparison) : Json()}};
}

/// Empty for a pack that was compared, or is the same.
std::string fate_in_words(const Reviewed& pack) {
  const std::string path = '`' + content::printable(pack.path) + '`';
  if (pack.fate == Fate::removed) return path + " is removed";
  if (pack.fate == Fate::malformed) return path + " is malformed or unreadable, so it was not compared";
  if (pack.fate != Fate::added && pack.fate != Fate::mended) return "";
  return fmt::format("{} {}; its verdict is {}", path,
                     pack.fate == Fate::added ? "is new" : "was malformed then, so it was not compared",
                     name_of(*pack.verdict));
}

std::string tally_of(const std::string& revision, const std::vector<Reviewed>& packs) {
  std::vector<std::string> counts;
  for (const std::string_view fate : names(Fate{})) {
    const auto count = std::ranges::count(packs, *from_name<Fate>(fate), &Reviewed::fate);
    if (count > 0) counts.push_back(fmt::format("{} {}", count, fate));
  }
  return fmt::format("{} since {}: {}", counted(std::ssize(packs), "pack"), content::ticked(revision),
                     fmt::join(counts, ", "));
}

} // namespace

std::string review_report(const std::string& revision, const std::vector<Reviewed>& packs, Format format, bool colour) {
  if (format == Format::json)
    return printed(Json::Object{{"revision", revision}, {"packs", array_of(packs, reviewed_json)}});
  const bool is_markdown = format == Format::markdown;
  std::string text;
  for (const Reviewed& pack : packs) {
    if (pack.comparison)
      text += (is_markdown ? changes_markdown(*pack.comparison) : changes_text(*pack.comparison, colour)) + '\n';
    if (const std::string fate = fate_in_words(pack); !fate.empty())
      text += (is_markdown ? "### " + markdown(fate) : fate) + "\n\n";
  }
  const std::string tally = tally_of(revision, packs);
  return text + (is_markdown ? markdown(tally) : paint(tally, Ink::bold, colour)) + '\n';
}

} // namespace muster::cli
