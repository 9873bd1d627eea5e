// A child process and the terminal, on Windows. reproc quotes the command line and gives pipes that can be polled. It
// serves only here because it has no process groups, and Debian 12 does not have it.
#ifdef _WIN32

#include "child.hpp"
#include "terminal.hpp"

#include <reproc/reproc.h>

#include <algorithm>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

namespace muster::platform {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// The process, and all that it starts from now on, ends when this handle closes: at the latest, with this program.
Handle job_of(int id) {
  Handle job(CreateJobObjectW(nullptr, nullptr), CloseHandle);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  const Handle process(OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, static_cast<DWORD>(id)), CloseHandle);
  AssignProcessToJobObject(job.get(), process.get());
  return job;
}

std::optional<std::size_t> bytes_moved(int count) {
  if (count >= 0) return static_cast<std::size_t>(count);
  return count == REPROC_EWOULDBLOCK ? std::optional<std::size_t>(0) : std::nullopt;
}

HANDLE console_of(int stream) { return GetStdHandle(stream == 1 ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE); }

} // namespace

std::string own_program() {
  std::string path(32768, '\0');
  path.resize(GetModuleFileNameA(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

struct Child::Handles {
  std::unique_ptr<reproc_t, decltype(&reproc_destroy)> process{reproc_new(), reproc_destroy};
  Handle job{nullptr, CloseHandle};
};

Child::Child(const Launch& launch)
    : handles_(std::make_unique<Handles>()), is_open_{true, !launch.shares_output, !launch.shares_output} {
  std::vector<std::string> words = launch.command;
  std::vector<std::string> variables = environment_of(launch, _environ);
  const std::vector<char*> environment = c_strings(variables);
  reproc_options options{};
  options.env = {REPROC_ENV_EMPTY, environment.data()};
  options.redirect.out.type = launch.shares_output ? REPROC_REDIRECT_PARENT : REPROC_REDIRECT_PIPE;
  options.redirect.err.type = options.redirect.out.type;
  options.stop.first = {REPROC_STOP_KILL, REPROC_INFINITE};
  options.nonblocking = true;
  const int result = reproc_start(handles_->process.get(), c_strings(words).data(), options);
  if (result < 0) throw std::system_error(-result, std::system_category());
  if (launch.has_own_group) handles_->job = job_of(reproc_pid(handles_->process.get()));
}

Child::~Child() = default;

void Child::close(Stream stream) {
  reproc_close(handles_->process.get(), static_cast<REPROC_STREAM>(stream));
  is_open_[stream] = false;
}

std::optional<Ending> Child::ending() {
  const int status = reproc_wait(handles_->process.get(), 0);
  return status == REPROC_ETIMEDOUT ? std::nullopt : std::optional(Ending{status});
}

std::array<bool, 3> Child::wait_for(const std::array<bool, 3>& wanted) {
  reproc_event_source source{handles_->process.get(), 0, 0};
  for (const Stream stream : {in, out, err}) source.interests |= wanted[stream] ? REPROC_EVENT_IN << stream : 0;
  if (reproc_poll(&source, 1, moment_ms) < 0) Sleep(moment_ms); // no pipe is left to wait for
  const auto is_ready = [&](Stream stream) {
    return wanted[stream] && (source.events & REPROC_EVENT_IN << stream) != 0;
  };
  return {is_ready(in), is_ready(out), is_ready(err)};
}

std::optional<std::size_t> Child::write(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  return bytes_moved(reproc_write(handles_->process.get(), bytes, text.size()));
}

std::optional<std::size_t> Child::read(Stream stream, std::span<char> block) {
  auto* bytes = reinterpret_cast<std::uint8_t*>(block.data());
  return bytes_moved(reproc_read(handles_->process.get(), static_cast<REPROC_STREAM>(stream), bytes, block.size()));
}

void prepare_streams() {
  for (const int stream : {0, 1, 2}) _setmode(stream, _O_BINARY);
  for (const int stream : {1, 2}) {
    if (DWORD mode = 0; GetConsoleMode(console_of(stream), &mode) != 0)
      SetConsoleMode(console_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  static const UINT shells_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(shells_code_page); });
}

bool is_terminal(int stream) {
  DWORD mode = 0;
  return GetConsoleMode(console_of(stream), &mode) != 0 && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

} // namespace muster::platform

#endif
