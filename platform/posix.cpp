// A child process and the terminal, on Linux and macOS.
#ifndef _WIN32

#include "child.hpp"
#include "terminal.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

extern char** environ; // NOLINT(readability-redundant-declaration): no header declares it on macOS

namespace muster::platform {
namespace {

// A terminal's signals do not reach another process group, so these signals end that group from here.
constexpr std::array signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
std::array<struct sigaction, signals.size()> previous_actions;
std::atomic<pid_t> running_group = 0;

void release_signals() {
  for (std::size_t index = 0; index < signals.size(); ++index)
    sigaction(signals[index], &previous_actions[index], nullptr);
}

void end_with_group(int signal) {
  if (const pid_t group = running_group; group > 0) kill(-group, SIGKILL);
  release_signals();
  raise(signal);
}

void catch_signals() {
  for (std::size_t index = 0; index < signals.size(); ++index) {
    sigaction(signals[index], nullptr, &previous_actions[index]);
    struct sigaction action {};
    action.sa_handler = previous_actions[index].sa_handler == SIG_IGN ? SIG_IGN : end_with_group;
    sigaction(signals[index], &action, nullptr);
  }
}

struct Descriptor {
  int number = -1;

  Descriptor() = default;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  void close() {
    if (number >= 0) ::close(std::exchange(number, -1));
  }
};

/// Signals are blocked until `running_group` is set.
pid_t spawn(char* const* words, char* const* variables, const std::array<Descriptor, 3>& streams, bool has_own_group) {
  sigset_t caught;
  sigset_t previous_mask;
  sigemptyset(&caught);
  for (const int signal : signals) sigaddset(&caught, signal);
  pthread_sigmask(SIG_BLOCK, &caught, &previous_mask);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (std::size_t stream = 0; stream < streams.size(); ++stream) {
    if (streams[stream].number >= 0)
      posix_spawn_file_actions_adddup2(&files, streams[stream].number, static_cast<int>(stream));
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | (has_own_group ? POSIX_SPAWN_SETPGROUP : 0));
  posix_spawnattr_setsigmask(&attributes, &previous_mask);
  pid_t id = 0;
  const int error = posix_spawnp(&id, words[0], &files, &attributes, words, variables);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);

  if (error == 0 && has_own_group) {
    running_group = id;
    catch_signals();
  }
  pthread_sigmask(SIG_SETMASK, &previous_mask, nullptr);
  if (error != 0) throw std::system_error(error, std::generic_category());
  return id;
}

std::optional<std::size_t> bytes_moved(ssize_t count) {
  if (count > 0) return static_cast<std::size_t>(count);
  return count < 0 && (errno == EAGAIN || errno == EINTR) ? std::optional<std::size_t>(0) : std::nullopt;
}

} // namespace

std::string own_program() {
#ifdef __APPLE__
  std::array<char, 4096> path{};
  std::uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return path.data();
#else
  return "/proc/self/exe"; // which lasts even if the file is replaced
#endif
}

struct Child::Handles {
  pid_t id = 0;
  std::array<Descriptor, 3> pipes; ///< our ends
};

Child::Child(const Launch& launch) : handles_(std::make_unique<Handles>()) {
  std::signal(SIGCHLD, SIG_DFL); // if it were ignored, the child would leave no status
  std::array<Descriptor, 3> theirs;
  for (const Stream stream : {in, out, err}) {
    if (stream != in && launch.shares_output) continue;
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category());
    if (stream == in) std::swap(ends[0], ends[1]);
    handles_->pipes[stream].number = ends[0];
    theirs[stream].number = ends[1];
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    is_open_[stream] = true;
  }
  std::vector<std::string> words = launch.command;
  std::vector<std::string> variables = environment_of(launch, environ);
  handles_->id = spawn(c_strings(words).data(), c_strings(variables).data(), theirs, launch.has_own_group);
}

// The process is reaped only after the kills, so that its id cannot have been reused by another process.
Child::~Child() {
  const pid_t id = handles_->id;
  kill(id, SIGKILL);
  if (running_group == id) {
    kill(-id, SIGKILL);
    running_group = 0;
    release_signals();
  }
  while (waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void Child::close(Stream stream) {
  handles_->pipes[stream].close();
  is_open_[stream] = false;
}

std::optional<Ending> Child::ending() {
  siginfo_t info{};
  if (waitid(P_PID, static_cast<id_t>(handles_->id), &info, WEXITED | WNOHANG | WNOWAIT) != 0) return Ending{-1};
  if (info.si_pid == 0) return std::nullopt;
  if (info.si_code == CLD_EXITED) return Ending{info.si_status};
  return Ending{.signal = std::to_string(info.si_status) + " (" + strsignal(info.si_status) + ")"};
}

std::array<bool, 3> Child::wait_for(const std::array<bool, 3>& wanted) {
  std::array<pollfd, 3> watched{{{-1, POLLOUT, 0}, {-1, POLLIN, 0}, {-1, POLLIN, 0}}};
  for (const Stream stream : {in, out, err}) {
    if (wanted[stream]) watched[stream].fd = handles_->pipes[stream].number;
  }
  if (poll(watched.data(), watched.size(), moment_ms) <= 0) return {};
  return {watched[in].revents != 0, watched[out].revents != 0, watched[err].revents != 0};
}

std::optional<std::size_t> Child::write(std::string_view text) {
  struct sigaction ignore {};
  struct sigaction previous {};
  ignore.sa_handler = SIG_IGN;
  sigaction(SIGPIPE, &ignore, &previous);
  const std::optional<std::size_t> count = bytes_moved(::write(handles_->pipes[in].number, text.data(), text.size()));
  sigaction(SIGPIPE, &previous, nullptr);
  return count;
}

std::optional<std::size_t> Child::read(Stream stream, std::span<char> block) {
  return bytes_moved(::read(handles_->pipes[stream].number, block.data(), block.size()));
}

void prepare_streams() {}

bool is_terminal(int stream) { return isatty(stream) != 0; }

} // namespace muster::platform

#endif
