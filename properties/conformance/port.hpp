// A port under test. Its process serves one case after another, and is started again after any trouble.
#pragma once

#include "citations.hpp"
#include "process.hpp"

namespace muster::conformance {

/// How a port failed a request: with a reply that differs, or with trouble such as a crash.
struct Fault {
  std::size_t inputs = 0; ///< how many inputs the run took to fail; 0 for a request that is not a step
  std::string request;
  std::optional<Difference> difference;
  std::optional<Trouble> trouble;
  std::string message;     ///< describes the trouble
  std::string stderr_tail; ///< kept when the port had trouble or replied with an error
  Int work = 0;            ///< of the run, as far as it was played
};

class Port {
public:
  Port(std::vector<std::string> command, Millis timeout) : command_(std::move(command)), timeout_(timeout) {}

  /// Starts the process and greets it, unless it is running.
  std::optional<Fault> begin();

  /// Those that the port said it has, when it was greeted.
  [[nodiscard]] const Additions& additions() const { return additions_; }

  std::optional<Fault> test(const Sample& sample);
  std::optional<Fault> test(const Play& play, Suite suite);
  std::optional<Fault> test(const Case& one);

  /// Ends the process, so that the next case starts another.
  void stop();

  /// Lets the process exit.
  std::optional<Fault> finish();

  [[nodiscard]] Int starts() const { return starts_; }

  /// How much has been asked so far: a unit for each request, and more for a long request or reply.
  [[nodiscard]] Int work() const { return work_; }

private:
  std::optional<Fault> ask(const std::vector<Exchange>& exchanges, Suite suite);
  Fault give_up(const PortTrouble& trouble);

  std::vector<std::string> command_;
  Millis timeout_;
  std::optional<Process> process_;
  std::shared_ptr<const Content> loaded_;
  Int starts_ = 0;
  Int work_ = 0;
  bool greeting_ = false; ///< the next reply is to `hello`
  Additions additions_;
};

} // namespace muster::conformance
