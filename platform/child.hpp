// Another program, run with pipes. No call waits for more than a moment, whatever that program does.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace muster::platform {

struct Launch {
  std::vector<std::string> command;                                ///< the first word is looked for on the PATH
  std::map<std::string, std::optional<std::string>> environment{}; ///< variables to set or, if absent, to remove
  /// Whatever it starts ends with it, and it ends with this program on a signal such as Ctrl-C's. It cannot prompt on
  /// the terminal. Only one such child may exist at a time.
  bool has_own_group = false;
  bool shares_output = false; ///< it prints to this program's stdout and stderr
};

struct Ending {
  int status = 0;
  std::string signal{}; ///< such as "9 (Killed)", if one ended it

  [[nodiscard]] bool is_success() const { return status == 0 && signal.empty(); }
};

/// The path by which this program can be started again.
std::string own_program();

class Child {
public:
  enum Stream : unsigned char { in, out, err };

  /// Throws `std::system_error` if it cannot start.
  explicit Child(const Launch& launch);
  /// Kills it.
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  /// Only queues the text. `pump` writes it while it reads, so that neither side can block the other.
  void send(std::string_view text) { unsent_ += text; }

  /// Writes what the pipe allows, and appends what the child has printed. Returns false if no pipe was ready in time.
  bool pump(std::string& printed, std::string& complained);

  /// Sends what is queued, closes its stdin, and reads until it has ended, however long that takes. It gives up, as a
  /// failure, if a signal is being held for this program.
  Ending finish(std::string& printed, std::string& complained);

  void close(Stream stream);
  [[nodiscard]] bool is_open(Stream stream) const { return is_open_[stream]; }

  /// Absent while it runs.
  std::optional<Ending> ending();

private:
  static constexpr int moment_ms = 20;

  // posix.cpp and windows.cpp each define these, with the constructor, the destructor, `close` and `ending`.
  struct Handles;
  std::array<bool, 3> wait_for(const std::array<bool, 3>& wanted);
  /// Each gives the bytes moved, or nothing if the other end is closed.
  std::optional<std::size_t> write(std::string_view text);
  std::optional<std::size_t> read(Stream stream, std::span<char> block);

  /// This program's environment with the launch's changes, each as NAME=VALUE.
  static std::vector<std::string> environment_of(const Launch& launch, const char* const* own);
  /// Pointers to the words, and then a null one.
  static std::vector<char*> c_strings(std::vector<std::string>& words);

  std::unique_ptr<Handles> handles_;
  std::array<bool, 3> is_open_{};
  std::string unsent_;
  std::size_t sent_ = 0;
};

} // namespace muster::platform
