#include "glob.hpp"

#include <fnmatch.h>

namespace muster::parts {

namespace fs = std::filesystem;

bool is_glob(std::string_view pattern) { return pattern.find_first_of("*?[") != std::string_view::npos; }

void GlobSearch::run(const fs::path& folder, const fs::path& pattern) {
  const fs::path whole = pattern.filename() == "**" ? pattern / "*" : pattern;
  walk(folder, whole.begin(), whole.end());
}

void GlobSearch::walk(const fs::path& at, const Step& step, const Step& end) {
  std::error_code ignored;
  if (names_left == 0 || --names_left == 0) return;
  if (step == end) {
    if (!fs::is_directory(at, ignored)) matches.insert(at);
  } else if (const fs::path next = (at / *step).lexically_normal(); fs::exists(fs::symlink_status(next, ignored))) {
    walk(next, std::next(step), end); // so a name such as `[old]` stands for itself, if there is one
  } else if (is_glob(step->native()) && fs::is_directory(at, ignored)) {
    list(at, step, end);
  }
}

void GlobSearch::list(const fs::path& folder, const Step& step, const Step& end) {
  if (!may_list(folder)) {
    refused = folder;
    return;
  }
  const bool is_deep = *step == "**";
  if (is_deep) walk(folder, std::next(step), end);
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), last; !error && entry != last; entry.increment(error)) {
    if (names_left == 0 || --names_left == 0) return;
    std::error_code ignored;
    if (fnmatch(step->c_str(), entry->path().filename().c_str(), FNM_PERIOD | FNM_CASEFOLD) != 0) continue;
    if (!is_deep || fs::is_directory(entry->symlink_status(ignored)))
      walk(entry->path().lexically_normal(), is_deep ? step : std::next(step), end);
  }
  if (!error) return;
  refused = folder;
  failure = error;
}

} // namespace muster::parts
