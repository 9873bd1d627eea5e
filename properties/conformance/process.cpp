#include "process.hpp"

#include "content/text.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace muster::conformance {
namespace {

constexpr std::size_t flood_mebibytes = 16;
constexpr std::size_t kept_stderr_bytes = 2000;
constexpr int poll_ms = 20;
constexpr std::chrono::seconds time_to_exit{2};

// The port has its own process group, which a terminal's signals do not reach, so these signals end it from here.
// SIGPIPE is only ignored.
constexpr std::array signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};
std::array<struct sigaction, signals.size()> previous_actions;
std::atomic<pid_t> running_group = 0;

void release_signals() {
  for (std::size_t index = 0; index < signals.size(); ++index)
    sigaction(signals[index], &previous_actions[index], nullptr);
}

void end_with_port(int signal) {
  if (const pid_t group = running_group; group > 0) kill(-group, SIGKILL);
  release_signals();
  raise(signal);
}

void catch_signals() {
  for (std::size_t index = 0; index < signals.size(); ++index) {
    sigaction(signals[index], nullptr, &previous_actions[index]);
    struct sigaction action {};
    const bool ignore = signals[index] == SIGPIPE || previous_actions[index].sa_handler == SIG_IGN;
    action.sa_handler = ignore ? SIG_IGN : end_with_port;
    sigaction(signals[index], &action, nullptr);
  }
}

/// Returns an error number, or 0. Signals are blocked until `running_group` is set.
int spawn(std::vector<std::string>& command, const std::array<int, 3>& streams) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);

  sigset_t caught;
  sigset_t previous_mask;
  sigemptyset(&caught);
  for (const int signal : signals) sigaddset(&caught, signal);
  pthread_sigmask(SIG_BLOCK, &caught, &previous_mask);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (std::size_t stream = 0; stream < streams.size(); ++stream) {
    posix_spawn_file_actions_adddup2(&files, streams[stream], static_cast<int>(stream));
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  posix_spawnattr_setsigmask(&attributes, &previous_mask);
  pid_t id = 0;
  const int error = posix_spawnp(&id, words.front(), &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);

  if (error == 0) {
    running_group = id;
    catch_signals();
  }
  pthread_sigmask(SIG_SETMASK, &previous_mask, nullptr);
  return error;
}

} // namespace

void Process::Descriptor::close() {
  if (number >= 0) ::close(std::exchange(number, -1));
}

Process::Process(std::vector<std::string> command, Millis timeout) : timeout_(timeout) {
  const auto refuse = [&](int error) {
    return PortTrouble(Trouble::cannot_start,
                       fmt::format("cannot start {}: {}", content::ticked(command.front()), std::strerror(error)));
  };
  std::array<Descriptor, 3> theirs;
  for (std::size_t stream = 0; stream < pipes_.size(); ++stream) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw refuse(errno);
    if (stream == STDIN_FILENO) std::swap(ends[0], ends[1]);
    pipes_[stream].number = ends[0];
    theirs[stream].number = ends[1];
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
  }
  if (const int error = spawn(command, {theirs[0].number, theirs[1].number, theirs[2].number}); error != 0) {
    throw refuse(error);
  }
  id_ = running_group;
}

// The process is reaped only after the kills, so that its id cannot have been reused by another process.
Process::~Process() {
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL); // in case the port has left its group
  running_group = 0;
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
  release_signals();
}

void Process::send(std::string_view line) { unsent_.append(line).push_back('\n'); }

void Process::write_some() {
  const ssize_t count = write(pipes_[STDIN_FILENO].number, unsent_.data() + sent_, unsent_.size() - sent_);
  if (count < 0 && errno != EAGAIN && errno != EINTR) pipes_[STDIN_FILENO].close();
  if (count > 0) sent_ += static_cast<std::size_t>(count);
  if (sent_ == unsent_.size()) unsent_.erase(0, std::exchange(sent_, 0));
}

bool Process::pump() {
  std::array<pollfd, 3> watched{{{unsent_.empty() ? -1 : pipes_[STDIN_FILENO].number, POLLOUT},
                                 {pipes_[STDOUT_FILENO].number, POLLIN},
                                 {pipes_[STDERR_FILENO].number, POLLIN}}};
  if (poll(watched.data(), watched.size(), poll_ms) <= 0) return false;
  if (watched[STDIN_FILENO].revents != 0) write_some();

  unread_.erase(0, taken_);
  searched_ -= std::exchange(taken_, 0);
  std::array<char, 65536> block;
  for (const std::size_t stream : {std::size_t{STDOUT_FILENO}, std::size_t{STDERR_FILENO}}) {
    if (watched[stream].revents == 0) continue;
    const ssize_t count = ::read(pipes_[stream].number, block.data(), block.size());
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) pipes_[stream].close();
    if (count <= 0) continue;
    (stream == STDOUT_FILENO ? unread_ : stderr_tail_).append(block.data(), static_cast<std::size_t>(count));
    if (stderr_tail_.size() > kept_stderr_bytes) stderr_tail_.erase(0, stderr_tail_.size() - kept_stderr_bytes);
    since_reply_[stream] += static_cast<std::size_t>(count);
    if (since_reply_[stream] > flood_mebibytes << 20U) {
      throw PortTrouble(Trouble::flood, fmt::format("the port floods its {}: over {} MiB without a reply",
                                                    stream == STDOUT_FILENO ? "stdout" : "stderr", flood_mebibytes));
    }
  }
  return true;
}

std::optional<std::string> Process::take_line() {
  for (std::size_t end = 0; (end = unread_.find('\n', searched_)) != std::string::npos;) {
    const std::string_view line = std::string_view(unread_).substr(taken_, end - taken_);
    taken_ = searched_ = end + 1;
    if (line.find_first_not_of(" \t\r") != std::string_view::npos) return std::string(line);
  }
  searched_ = unread_.size();
  return std::nullopt;
}

std::optional<std::string> Process::ending() const {
  siginfo_t info{};
  if (waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0) return "ended";
  if (info.si_pid == 0) return std::nullopt;
  if (info.si_code == CLD_EXITED) return fmt::format("exited with status {}", info.si_status);
  return fmt::format("was ended by signal {} ({})", info.si_status, strsignal(info.si_status));
}

std::string Process::receive() {
  const Clock::time_point deadline = Clock::now() + std::chrono::milliseconds(timeout_.value);
  std::optional<std::string> ended;
  std::optional<std::string> line = take_line();
  while (!line) {
    const bool busy = pump();
    line = take_line();
    if (line) break;
    // A crash is reported only after everything that the port wrote has been read.
    if (ended && (!busy || Clock::now() > deadline)) {
      throw PortTrouble(Trouble::crash, fmt::format("the port {} before it replied", *ended));
    }
    if (!ended && !busy) ended = ending();
    if (ended || Clock::now() <= deadline) continue;
    const char* hint = pipes_[STDOUT_FILENO].number < 0 ? "it has closed its stdout"
                       : unread_.find_first_not_of(" \t\r", taken_) != std::string::npos
                           ? "its last line has no newline"
                       : since_reply_[STDOUT_FILENO] > 0 ? "it has printed only blank lines"
                                                         : "it may be stuck, or may not flush its stdout";
    throw PortTrouble(Trouble::hang,
                      fmt::format("the port gave no reply in {} s; {}", content::format_seconds(timeout_), hint));
  }
  since_reply_ = {};
  return std::move(*line);
}

void Process::finish() {
  pipes_[STDIN_FILENO].close();
  const Clock::time_point deadline = Clock::now() + time_to_exit;
  do {
    if (const std::optional<std::string> line = take_line()) {
      throw PortTrouble(Trouble::junk, "the port printed a line that answers no request: " + content::ticked(*line));
    }
  } while ((pump() || !ending()) && Clock::now() < deadline);
}

} // namespace muster::conformance
