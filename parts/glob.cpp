#include "glob.hpp"

#include "content/text.hpp"

#include <optional>
#include <regex>

namespace muster::parts {

namespace fs = std::filesystem;

namespace {

/// Takes one letter from the front of a pattern, with the backslash that may be before it.
unsigned char take_letter(std::string_view& pattern) {
  if (pattern.size() > 1 && pattern.front() == '\\') pattern.remove_prefix(1);
  const char letter = pattern.front();
  pattern.remove_prefix(1);
  return static_cast<unsigned char>(letter);
}

/// Takes a letter, a range such as `a-z` or a class such as `[:digit:]` from the front of a set, and tries it.
bool take_member(std::string_view& set, unsigned char letter) {
  if (const std::size_t end = set.starts_with("[:") ? set.find(":]", 2) : set.npos; end != set.npos) {
    const std::regex_traits<char> traits;
    const auto named = traits.lookup_classname(set.data() + 2, set.data() + end);
    set.remove_prefix(end + 2);
    return traits.isctype(static_cast<char>(letter), named);
  }
  const unsigned char low = take_letter(set);
  if (set.size() < 2 || set[0] != '-' || set[1] == ']') return letter == low;
  set.remove_prefix(1);
  return letter <= take_letter(set) && low <= letter;
}

/// Takes from the front of a pattern all that stands for one letter, and tries it.
bool take_match(std::string_view& pattern, unsigned char letter) {
  if (pattern.front() == '[') {
    std::string_view set = pattern.substr(1);
    const bool is_negated = set.starts_with('!') || set.starts_with('^');
    set.remove_prefix(is_negated ? 1 : 0);
    for (bool is_in = false; !set.empty();) {
      is_in = take_member(set, letter) || is_in;
      if (!set.starts_with(']')) continue;
      pattern = set.substr(1);
      return is_in != is_negated;
    }
  }
  const bool is_any = pattern.front() == '?';
  return take_letter(pattern) == letter || is_any;
}

} // namespace

bool matches_glob(std::string_view pattern, std::string_view text) {
  // After a mismatch it is enough to let the latest `*` take one more letter.
  std::optional<std::string_view> after_star;
  std::size_t star_ends = 0;
  for (std::size_t at = 0; at < text.size();) {
    if (pattern.starts_with('*')) {
      after_star = pattern = pattern.substr(1);
      star_ends = at;
    } else if (!pattern.empty() && take_match(pattern, static_cast<unsigned char>(text[at]))) {
      ++at;
    } else if (after_star) {
      pattern = *after_star;
      at = ++star_ends;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == pattern.npos;
}

bool is_glob(std::string_view pattern) { return pattern.find_first_of("*?[") != std::string_view::npos; }

void GlobSearch::run(const fs::path& folder, const fs::path& pattern) {
  const fs::path whole = pattern.filename() == "**" ? pattern / "*" : pattern;
  walk(folder, whole.begin(), whole.end());
}

void GlobSearch::walk(const fs::path& at, const Step& step, const Step& end) {
  std::error_code ignored;
  if (names_left == 0 || --names_left == 0) return;
  if (step == end) {
    if (!fs::is_directory(at, ignored)) matches.insert(at.generic_string());
  } else if (const fs::path next = (at / *step).lexically_normal(); fs::exists(fs::symlink_status(next, ignored))) {
    walk(next, std::next(step), end); // so a name such as `[old]` stands for itself, if there is one
  } else if (is_glob(step->string()) && fs::is_directory(at, ignored)) {
    list(at, step, end);
  }
}

void GlobSearch::list(const fs::path& folder, const Step& step, const Step& end) {
  if (!may_list(folder)) {
    refused = folder.generic_string();
    return;
  }
  const bool is_deep = *step == "**";
  if (is_deep) walk(folder, std::next(step), end);
  const std::string pattern = content::lower_case(step->string());
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), last; !error && entry != last; entry.increment(error)) {
    if (names_left == 0 || --names_left == 0) return;
    std::error_code ignored;
    const std::string name = content::lower_case(entry->path().filename().string());
    if ((name.starts_with('.') && !pattern.starts_with('.')) || !matches_glob(pattern, name)) continue;
    if (!is_deep || fs::is_directory(entry->symlink_status(ignored)))
      walk(entry->path().lexically_normal(), is_deep ? step : std::next(step), end);
  }
  if (!error) return;
  refused = folder.generic_string();
  failure = error;
}

} // namespace muster::parts
