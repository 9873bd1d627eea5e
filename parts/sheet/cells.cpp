#include "cells.hpp"

#include "content/json/scan.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>

namespace muster::parts::sheet {
namespace {

/// libcsv gives no positions, so it is fed a byte at a time.
class Splitter {
public:
  Splitter(std::string_view text, char separator)
      : text_(text), cursor_(text), blanks_(separator == '\t' ? " " : " \t") {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser_, text.size() + 1); // it would grow by a fixed step, and so copy a long cell many times
    if (separator == '\t') csv_set_space_func(&parser_, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  }

  ~Splitter() { csv_free(&parser_); }
  Splitter(const Splitter&) = delete;
  Splitter& operator=(const Splitter&) = delete;

  void run(content::Report& report, const std::function<bool(Row&)>& take) {
    for (; at_ <= text_.size(); ++at_) {
      if (!feed()) {
        const Cell cell = cell_so_far("");
        return report.add(content::Fault::syntax, cell.span,
                          fmt::format("the quote that opens cell {} is not closed at the cell's end", cell.name()),
                          {.help = "close it; inside quotes, a quote is written twice"});
      }
      if (row_.size() > most_columns) {
        return report.add(content::Fault::out_of_range, row_.front().span,
                          fmt::format("row {} has more than {} cells", row_number_, most_columns));
      }
      if (!std::exchange(row_has_ended_, false)) continue;
      if (!row_.empty() && !take(row_)) return;
      row_.clear();
      ++row_number_;
    }
  }

private:
  /// Only a quoted cell is read strictly: a quote that never closes would swallow rows, but `5" gun` is harmless.
  bool feed() {
    if (at_ == text_.size()) return csv_fini(&parser_, on_cell, on_row, this) == 0;
    if (!has_begun_ && blanks_.find(text_[at_]) == std::string_view::npos) {
      has_begun_ = true;
      is_quoted_ = text_[at_] == '"';
      csv_set_opts(&parser_, is_quoted_ ? CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI : CSV_REPALL_NL);
    }
    return csv_parse(&parser_, &text_[at_], 1, on_cell, on_row, this) == 1;
  }

  Cell cell_so_far(std::string_view content) {
    const std::size_t first = std::min(text_.find_first_not_of(blanks_, begin_), at_);
    const std::string_view raw = text_.substr(first, at_ - first);
    const std::size_t length = raw.substr(0, raw.find('\n')).find_last_not_of(blanks_) + 1;
    return {std::string(trimmed(content)),       row_.size(), row_number_, {first, at_},
            cursor_.span(first, first + length), is_quoted_};
  }

  void begin_cell() {
    begin_ = at_ + 1;
    has_begun_ = is_quoted_ = false;
  }

  static void on_cell(void* bytes, std::size_t size, void* splitter) {
    auto& self = *static_cast<Splitter*>(splitter);
    self.row_.push_back(self.cell_so_far({static_cast<const char*>(bytes), size}));
    self.begin_cell();
  }

  static void on_row(int /*terminator*/, void* splitter) {
    auto& self = *static_cast<Splitter*>(splitter);
    self.row_has_ended_ = true;
    self.begin_cell();
  }

  std::string_view text_;
  content::json::Cursor cursor_;
  std::string_view blanks_;
  csv_parser parser_{};
  Row row_;
  Int row_number_ = 1;
  std::size_t at_ = 0;
  std::size_t begin_ = 0; ///< of the present cell
  bool has_begun_ = false;
  bool is_quoted_ = false;
  bool row_has_ended_ = false;
};

} // namespace

std::string Cell::name() const {
  std::string letters;
  for (std::size_t rest = column + 1; rest > 0; rest = (rest - 1) / 26)
    letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % 26));
  return letters + std::to_string(row);
}

void split(std::string_view text, char separator, content::Report& report, const std::function<bool(Row&)>& take) {
  Splitter(text, separator).run(report, take);
}

std::string as_cell(std::string_view text, char separator) {
  if (text.find_first_of(std::string{separator, '"', '\n'}) == std::string_view::npos) return std::string(text);
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), ' ');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

// 0x1A is the mark that old programs put at the end of a file.
std::string_view trimmed(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : {" ", "\t", "\n", "\u00A0", "\x1A"}) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

} // namespace muster::parts::sheet
