// Exchanges lines with a port's process. However the port misbehaves, no call waits long or takes much memory.
#pragma once

#include "platform/child.hpp"
#include "rules/units.hpp"

#include <chrono>
#include <stdexcept>

namespace muster::conformance {

enum class Trouble { cannot_start, hang, crash, junk, flood };

struct PortTrouble : std::runtime_error {
  PortTrouble(Trouble trouble, const std::string& message) : std::runtime_error(message), kind(trouble) {}
  Trouble kind;
};

/// The port, and whatever it starts, ends with this object, or with this program on a signal such as Ctrl-C's. Only one
/// `Process` may exist at a time. Any member may throw `PortTrouble`.
class Process {
public:
  Process(const std::vector<std::string>& command, Millis timeout);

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

  /// Writes and reads what the pipes allow. Returns false if no pipe became ready within a short wait.
  bool pump();
  std::optional<std::string> take_line();

  Millis timeout_;
  platform::Child child_;
  std::string unread_;
  std::size_t taken_ = 0;    ///< bytes of `unread_` that were returned as lines
  std::size_t searched_ = 0; ///< bytes of `unread_` that were searched for a newline
  std::string stderr_tail_;
  std::size_t stdout_since_reply_ = 0; ///< in bytes
  std::size_t stderr_since_reply_ = 0;
};

} // namespace muster::conformance
