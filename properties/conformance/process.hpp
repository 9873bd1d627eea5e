// A port's process, spoken to in lines. However it misbehaves, no call waits long or takes much memory.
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

/// It runs in a process group of its own, which ends with this object, or with this program on a signal such as
/// Ctrl-C's. Only one may live at a time. Everything here throws `PortTrouble`.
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

  /// Ends its stdin, and gives it a moment to exit. It may not print more.
  void finish();

  /// The last of what it wrote to stderr.
  [[nodiscard]] const std::string& complaints() const { return complaints_; }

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

  /// False if nothing could be read or written for a moment.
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
  std::size_t taken_ = 0;    ///< of `unread_`
  std::size_t searched_ = 0; ///< likewise, for a newline
  std::string complaints_;
  std::array<std::size_t, 3> since_reply_{}; ///< bytes, by pipe
};

} // namespace muster::conformance
