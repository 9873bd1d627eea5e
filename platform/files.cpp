#include "files.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <set>
#include <thread>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace muster::platform {
namespace {

namespace fs = std::filesystem;

void end_by(int signal);

#ifdef _WIN32

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGBREAK};
constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

void catch_if_default(int signal) {
  if (const auto before = std::signal(signal, end_by); before != SIG_DFL) std::signal(signal, before);
}

/// `fopen` would make a file that cannot be deleted while it is open.
std::FILE* create(const fs::path& path) {
  const HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, share_all, nullptr, CREATE_NEW, 0, nullptr);
  if (file != INVALID_HANDLE_VALUE) return _fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(file), _O_BINARY), "wb");
  errno = GetLastError() == ERROR_ACCESS_DENIED ? EACCES : EIO;
  return nullptr;
}

void unlink_file(const fs::path& path) { DeleteFileW(path.c_str()); }

// NOLINTNEXTLINE(performance-no-int-to-ptr): the C runtime gives a handle as a number
HANDLE handle_of(int stream) { return reinterpret_cast<HANDLE>(_get_osfhandle(stream)); }

std::optional<FileId> id_of(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION about;
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &about) == 0) return std::nullopt;
  return FileId{about.dwVolumeSerialNumber, std::uint64_t{about.nFileIndexHigh} << 32U | about.nFileIndexLow};
}

#else

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGXFSZ};

void catch_if_default(int signal) {
  struct sigaction action {};
  if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) return;
  action.sa_handler = end_by;
  action.sa_flags = SA_NODEFER | SA_RESTART;
  sigaction(signal, &action, nullptr);
}

std::FILE* create(const fs::path& path) { return std::fopen(path.c_str(), "wbx"); }

void unlink_file(const fs::path& path) { unlink(path.c_str()); }

FileId id_of(const struct stat& about) {
  return {static_cast<std::uint64_t>(about.st_dev), static_cast<std::uint64_t>(about.st_ino)};
}

#endif

// A handler may run on any thread, even one that is changing `drafts`, so it cannot wait for a lock. If it finds
// `drafts` in use, it only notes its signal, and the thread that is using them ends the program when it is done.
std::set<fs::path>& drafts = *new std::set<fs::path>; // never destroyed, since a signal may come during the exit
std::atomic<bool> in_use = false;
std::atomic<int> noted_signal = 0;

void end_by(int signal) {
  noted_signal = signal;
  if (in_use.exchange(true)) return;
  for (const fs::path& draft : drafts) unlink_file(draft);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  std::_Exit(128 + signal); // a container's first process outlives its own signal
}

} // namespace

#ifdef _WIN32

std::optional<FileId> file_id(const fs::path& path) {
  const HANDLE file = CreateFileW(path.c_str(), 0, share_all, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return std::nullopt;
  const std::optional<FileId> id = id_of(file);
  CloseHandle(file);
  return id;
}

std::optional<FileId> stream_id(int stream) { return id_of(handle_of(stream)); }

bool is_device(int stream) { return GetFileType(handle_of(stream)) == FILE_TYPE_CHAR; }

#else

std::optional<FileId> file_id(const fs::path& path) {
  struct stat about {};
  return stat(path.c_str(), &about) == 0 ? std::optional(id_of(about)) : std::nullopt;
}

std::optional<FileId> stream_id(int stream) {
  struct stat about {};
  return fstat(stream, &about) == 0 ? std::optional(id_of(about)) : std::nullopt;
}

bool is_device(int stream) {
  struct stat about {};
  return fstat(stream, &about) == 0 && S_ISCHR(about.st_mode);
}

#endif

void delete_drafts_on_signals() {
  for (const int signal : ending_signals) catch_if_default(signal);
}

SignalsHeld::SignalsHeld() {
  while (in_use.exchange(true)) std::this_thread::yield();
}

SignalsHeld::~SignalsHeld() {
  in_use = false;
  if (noted_signal != 0) end_by(noted_signal);
}

bool SignalsHeld::has_one() { return noted_signal != 0; }

std::FILE* open_draft(const fs::path& path) {
  const SignalsHeld held;
  std::FILE* file = create(path);
  if (file != nullptr) drafts.insert(path);
  return file;
}

void delete_draft(const fs::path& path) {
  const SignalsHeld held;
  unlink_file(path);
  drafts.erase(path);
}

} // namespace muster::platform
