#include "header.hpp"

#include "content/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace muster::parts::sheet {
namespace {

namespace format = content::format;
using content::Fault;
using content::ticked;

constexpr Int most_rows_above = 100;

const format::Record& row_of(const format::Record& owner, std::string_view table) {
  return std::get<format::Record>(item_shape(*owner.find(table)->shape)->is);
}

std::vector<Column> columns_in(const char* key, const format::Record& record) {
  static const format::AnyShape any_name{format::Name{}};
  std::vector<Column> columns{{key, {}, &any_name}};
  for (const format::Field& field : record.fields) {
    const std::string name(field.name);
    const auto* inner = std::get_if<format::Record>(&field.shape->is);
    if (inner == nullptr) {
      columns.push_back({name, {name}, field.shape.get()});
      continue;
    }
    for (const format::Field& part : inner->fields)
      columns.push_back({fmt::format("{}.{}", name, part.name), {name, std::string(part.name)}, part.shape.get()});
  }
  return columns;
}

/// `Reaction (s)` and `reaction_s` are the same.
std::string folded_heading(std::string heading) {
  std::erase_if(heading, [](char c) { return std::string_view(" \n_-.()[]").find(c) != std::string_view::npos; });
  return content::lower_case(std::move(heading));
}

bool marks_notes(const std::string& heading) {
  return heading.starts_with('#') || heading.starts_with("//") || heading.starts_with('_') ||
         std::ranges::count(words("note", "notes", "comment", "comments"), content::lower_case(heading)) > 0;
}

/// By folded heading. `from_s` stands for `when.from_s`.
using Headings = std::map<std::string, const Column*>;

Headings headings_of(Holds holds) {
  Headings headings;
  for (const Column& column : columns_of(holds)) {
    headings[folded_heading(column.name)] = &column;
    if (!column.path.empty()) headings.try_emplace(folded_heading(column.path.back()), &column);
  }
  return headings;
}

/// One way to read a row as the header.
struct Candidate {
  Header header;
  bool has_keys = false;
  std::size_t known = 0;
};

Candidate candidate_of(const Row& row, char separator, Holds holds) {
  static const std::array all_headings{headings_of(Holds::enemies), headings_of(Holds::pools)};
  const Headings& headings = all_headings[index_of(holds)];
  Candidate candidate{{separator, holds}};
  std::set<const Column*> named;
  for (const Cell& cell : row) {
    const auto found = marks_notes(cell.text) ? headings.end() : headings.find(folded_heading(cell.text));
    candidate.header.columns.push_back(found != headings.end() ? *named.insert(found->second).first : nullptr);
  }
  const std::vector<Column>& columns = columns_of(holds);
  candidate.has_keys = named.contains(columns.data()) && (holds == Holds::enemies || named.contains(&columns[1]));
  candidate.known = named.size();
  return candidate;
}

void check_headings(const Header& header, content::Report& report) {
  std::vector<std::string_view> known;
  for (const Column& column : columns_of(header.holds)) known.push_back(column.name);
  std::map<const Column*, const Cell*> first;
  for (const Cell& cell : header.cells) {
    const Column* column = header.column_of(cell);
    if (column != nullptr && !first.emplace(column, &cell).second) {
      report.add(Fault::duplicate_key, cell.span,
                 fmt::format("cells {} and {} both name the column {}", first[column]->name(), cell.name(),
                             ticked(column->name)),
                 {.help = "remove one, or begin its heading with `#`"});
    }
    if (column != nullptr || cell.text.empty() || marks_notes(cell.text)) continue;
    report.add(Fault::unknown_field, cell.span,
               fmt::format("a sheet of {} has no column {}",
                           header.holds == Holds::enemies ? "enemies" : "pool entries", ticked(cell.text)),
               {fmt::format("if cell {} heads a column of notes, begin it with `#`", cell.name()),
                content::help_choosing(report.suggest(cell.text, known), known)});
  }
}

} // namespace

const std::vector<Column>& columns_of(Holds holds) {
  static const std::array columns{columns_in("id", row_of(format::pack_record(), "enemies")),
                                  columns_in("profile", row_of(row_of(format::pack_record(), "profiles"), "pool"))};
  return columns[index_of(holds)];
}

bool Header::is_note(const Cell& cell) const {
  return cell.column < cells.size() && marks_notes(cells[cell.column].text);
}

std::optional<Header> find_header(std::string_view text, content::Report& report) {
  Candidate best;
  content::Report with_commas;
  for (const char separator : {',', ';', '\t'}) {
    content::Report with_others;
    split(text, separator, separator == ',' ? with_commas : with_others, [&](const Row& row) {
      for (const Holds holds : {Holds::enemies, Holds::pools}) {
        Candidate candidate = candidate_of(row, separator, holds);
        if (std::pair(candidate.known, candidate.has_keys) <= std::pair(best.known, best.has_keys)) continue;
        best = std::move(candidate);
        best.header.cells = row;
      }
      // A later header may name more columns, but what stands under this one is no title.
      return row.front().row <= most_rows_above &&
             !(best.has_keys && best.known > 1 && best.header.separator == separator);
    });
  }
  if (best.has_keys) {
    check_headings(best.header, report);
    return std::move(best.header);
  }
  if (best.known < 2 && !with_commas.empty()) {
    report.take(std::move(with_commas), 0);
    return std::nullopt;
  }
  if (best.known > 1) check_headings(best.header, report);
  report.add(
      Fault::missing_field, best.known > 1 ? best.header.cells.front().span : content::Span{},
      trimmed(text).empty() ? "the sheet is empty" : "the sheet has no column `id`, nor `profile` and `enemy`",
      {fmt::format("the header may have up to {} rows above it, and commas, semicolons or tabs between its cells",
                   most_rows_above),
       "give a sheet of enemies an `id` column, and one of pool entries `profile` and `enemy`"});
  return std::nullopt;
}

} // namespace muster::parts::sheet
