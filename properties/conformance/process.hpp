// Exchanges lines with a port's process. However the port misbehaves, no call waits long or takes much memory.
#pragma once

#include "rules/units.hpp"

#include <array>
#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace muster::conformance {

enum class Trouble { cannot_start, hang, crash, junk, flood };

struct PortTrouble : std::runtime_error {
  PortTrouble(Trouble trouble, const std::string& message) : std::runtime_error(message), kind(trouble) {}
  Trouble kind;
};

/// The port runs in its own process group, which ends with this object, or with this program on a signal such as
/// Ctrl-C's. Only one `Process` may exist at a time. Any member may throw `PortTrouble`.
class Process {
public:
  Process(std::vector<std::string> command, Millis timeout);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Only queues the line. It is written while replies are awaited, so that neither side can block the other.
  void send(std::string_view line);

  /// The next line that is not blank.
  std::string receive();

  /// Closes the port's stdin and gives it a moment to exit. Any further line from the port is trouble.
  void finish();

  /// The last bytes that the port wrote to stderr.
  [[nodiscard]] const std::string& stderr_tail() const { return stderr_tail_; }

private:
  using Clock = std::chrono::steady_clock;

  struct Descriptor {
    int number = -1;

    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }
    void close();
  };

  /// Writes and reads what the pipes allow. Returns false if no pipe became ready within a short wait.
  bool pump();
  void write_some();
  std::optional<std::string> take_line();
  [[nodiscard]] std::optional<std::string> ending() const;

  Millis timeout_;
  int id_ = 0;
  std::array<Descriptor, 3> pipes_; ///< our ends of its stdin, stdout and stderr
  std::string unsent_;
  std::size_t sent_ = 0;
  std::string unread_;
  std::size_t taken_ = 0;    ///< bytes of `unread_` that were returned as lines
  std::size_t searched_ = 0; ///< bytes of `unread_` that were searched for a newline
  std::string stderr_tail_;
  std::array<std::size_t, 3> since_reply_{}; ///< bytes read from each pipe since the last reply
};

} // namespace muster::conformance
