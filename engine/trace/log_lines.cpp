#include "log_lines.hpp"

#include "read.hpp"
#include "reading.hpp"

#include <utility>

namespace muster::engine {
namespace {

constexpr std::string_view header_key = "\"trace\"";

bool is_whole(std::string_view text) {
  return text.find('\0') == std::string_view::npos && reading::Json::accept(text);
}

/// Where a header begins that runs to the end of the line, or `npos`.
std::size_t glued_header(std::string_view text) {
  constexpr int most_objects_before_key = 8;
  std::size_t at = text.rfind(header_key);
  for (int tried = 0; tried < most_objects_before_key && at != std::string_view::npos && at > 0; ++tried) {
    at = text.rfind('{', at - 1);
    if (at != std::string_view::npos && is_whole(text.substr(at)) && is_header(text.substr(at))) return at;
  }
  return std::string_view::npos;
}

} // namespace

void LogLines::note_cut(std::string cause) {
  if (!awaits_header()) cuts_.push_back({number(), std::move(cause)});
}

void LogLines::refuse_last_cut() {
  refused_ = cuts_.back().line;
  throw BadLine(cuts_.back().cause);
}

std::optional<std::string> LogLines::next_whole_or_not() {
  while (true) {
    try {
      if (std::optional<std::string> text = reader_->next()) return text;
    } catch (const CutLine& cut) {
      note_cut(cut.what());
      continue;
    }
    if (!bytes_.pass_cut()) return std::nullopt;
    note_cut("some of the gzip data is missing here");
    lines_before_ = number() - 1;
    reader_.emplace(text_);
  }
}

/// Returns what can be saved of a line that is not one JSON value.
std::optional<std::string> LogLines::mend(std::string text) {
  if (const std::size_t at = glued_header(text); at != std::string::npos && (text[0] == '{' || text[0] == '\0')) {
    header_ = text.substr(at);
    text.resize(at);
    if (text.ends_with("\xEF\xBB\xBF")) text.resize(at - 3); // the new run's byte order mark
    if (is_whole(text)) return text;
    note_cut("the line is cut short");
    return std::exchange(header_, std::nullopt);
  }
  // After a cut, only a header can be cut too.
  const bool may_be_header = text.size() <= header_key.size() || text.find(header_key) != std::string::npos;
  if (awaits_header() && !may_be_header && text[0] != '\0') refuse_last_cut();
  try {
    reading::parse_object(text);
  } catch (const CutLine& cut) {
    note_cut(cut.what());
    return std::nullopt;
  }
  return text;
}

std::optional<std::string> LogLines::next() {
  if (header_) return std::exchange(header_, std::nullopt);
  while (std::optional<std::string> text = next_whole_or_not()) {
    if (!is_whole(*text)) text = mend(std::move(*text));
    if (!text) continue;
    if (awaits_header()) {
      if (!is_header(*text)) refuse_last_cut();
      cuts_.back().restarts = true;
    }
    return text;
  }
  return std::nullopt;
}

} // namespace muster::engine
