#include "child.hpp"

#include "files.hpp"

#include <algorithm>
#include <utility>

namespace muster::platform {

std::vector<std::string> Child::environment_of(const Launch& launch, const char* const* own) {
  std::vector<std::string> variables;
  for (; *own != nullptr; ++own) {
    const std::string variable = *own;
    if (!launch.environment.contains(variable.substr(0, variable.find('=')))) variables.push_back(variable);
  }
  for (const auto& [name, value] : launch.environment) {
    if (value) variables.push_back(name + '=' + *value);
  }
  return variables;
}

std::vector<char*> Child::c_strings(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

bool Child::pump(std::string& printed, std::string& complained) {
  const std::array<bool, 3> ready = wait_for({is_open(in) && !unsent_.empty(), is_open(out), is_open(err)});
  if (ready[in]) {
    const std::optional<std::size_t> count = write(std::string_view(unsent_).substr(sent_));
    if (!count) close(in);
    sent_ += count.value_or(0);
    if (sent_ == unsent_.size()) unsent_.erase(0, std::exchange(sent_, 0));
  }
  std::array<char, 65536> block;
  for (const Stream stream : {out, err}) {
    if (!ready[stream]) continue;
    const std::optional<std::size_t> count = read(stream, block);
    if (!count) close(stream);
    (stream == out ? printed : complained).append(block.data(), count.value_or(0));
  }
  return ready[in] || ready[out] || ready[err];
}

Ending Child::finish(std::string& printed, std::string& complained) {
  // A process that the child left behind may hold the pipes open, so it is enough that they are quiet after its end.
  for (std::optional<Ending> ended;; ended = ending()) {
    if (SignalsHeld::has_one()) return {-1};
    if (unsent_.empty()) close(in);
    if (ended && !is_open(out) && !is_open(err)) return *ended;
    if (!pump(printed, complained) && ended) return *ended;
  }
}

} // namespace muster::platform
