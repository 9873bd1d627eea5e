#include "process.hpp"

#include "content/text.hpp"

#include <fmt/format.h>

#include <system_error>
#include <utility>

namespace muster::conformance {
namespace {

using platform::Child;

constexpr std::size_t flood_mebibytes = 16;
constexpr std::size_t kept_stderr_bytes = 2000;
constexpr std::chrono::seconds time_to_exit{2};

Child start_port(const std::vector<std::string>& command) {
  try {
    return Child({.command = command, .has_own_group = true});
  } catch (const std::system_error& error) {
    throw PortTrouble(Trouble::cannot_start,
                      fmt::format("cannot start {}: {}", content::ticked(command.front()), error.code().message()));
  }
}

void refuse_flood(std::string_view stream, std::size_t bytes) {
  if (bytes > flood_mebibytes << 20U) {
    throw PortTrouble(Trouble::flood,
                      fmt::format("the port floods its {}: over {} MiB without a reply", stream, flood_mebibytes));
  }
}

std::string words_for(const platform::Ending& ending) {
  return ending.signal.empty() ? fmt::format("exited with status {}", ending.status)
                               : "was ended by signal " + ending.signal;
}

} // namespace

Process::Process(const std::vector<std::string>& command, Millis timeout)
    : timeout_(timeout), child_(start_port(command)) {}

void Process::send(std::string_view line) {
  child_.send(line);
  child_.send("\n");
}

bool Process::pump() {
  unread_.erase(0, taken_);
  searched_ -= std::exchange(taken_, 0);
  const std::size_t unread = unread_.size();
  const std::size_t tail = stderr_tail_.size();
  const bool was_ready = child_.pump(unread_, stderr_tail_);
  stdout_since_reply_ += unread_.size() - unread;
  stderr_since_reply_ += stderr_tail_.size() - tail;
  if (stderr_tail_.size() > kept_stderr_bytes) stderr_tail_.erase(0, stderr_tail_.size() - kept_stderr_bytes);
  refuse_flood("stdout", stdout_since_reply_);
  refuse_flood("stderr", stderr_since_reply_);
  return was_ready;
}

std::optional<std::string> Process::take_line() {
  for (std::size_t end = 0; (end = unread_.find('\n', searched_)) != std::string::npos;) {
    std::string_view line = std::string_view(unread_).substr(taken_, end - taken_);
    if (line.ends_with('\r')) line.remove_suffix(1);
    taken_ = searched_ = end + 1;
    if (line.find_first_not_of(" \t\r") != std::string_view::npos) return std::string(line);
  }
  searched_ = unread_.size();
  return std::nullopt;
}

std::string Process::receive() {
  const Clock::time_point deadline = Clock::now() + std::chrono::milliseconds(timeout_.value);
  std::optional<platform::Ending> ended;
  std::optional<std::string> line = take_line();
  while (!line) {
    const bool busy = pump();
    line = take_line();
    if (line) break;
    // A crash is reported only after everything that the port wrote has been read.
    if (ended && (!busy || Clock::now() > deadline)) {
      throw PortTrouble(Trouble::crash, fmt::format("the port {} before it replied", words_for(*ended)));
    }
    if (!ended && !busy) ended = child_.ending();
    if (ended || Clock::now() <= deadline) continue;
    const char* hint = !child_.is_open(Child::out) ? "it has closed its stdout"
                       : unread_.find_first_not_of(" \t\r", taken_) != std::string::npos
                           ? "its last line has no newline"
                       : stdout_since_reply_ > 0 ? "it has printed only blank lines"
                                                 : "it may be stuck, or may not flush its stdout";
    throw PortTrouble(Trouble::hang,
                      fmt::format("the port gave no reply in {} s; {}", content::format_seconds(timeout_), hint));
  }
  stdout_since_reply_ = stderr_since_reply_ = 0;
  return std::move(*line);
}

void Process::finish() {
  child_.close(Child::in);
  const Clock::time_point deadline = Clock::now() + time_to_exit;
  do {
    if (const std::optional<std::string> line = take_line()) {
      throw PortTrouble(Trouble::junk, "the port printed a line that answers no request: " + content::ticked(*line));
    }
  } while ((pump() || !child_.ending()) && Clock::now() < deadline);
}

} // namespace muster::conformance
