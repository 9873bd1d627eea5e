#include "port.hpp"

namespace muster::conformance {

Fault Port::give_up(const PortTrouble& trouble) {
  Fault fault{
      .trouble = trouble.kind, .message = trouble.what(), .stderr_tail = process_ ? process_->stderr_tail() : ""};
  process_.reset();
  loaded_.reset();
  return fault;
}

// `Fault::inputs` is the index of the exchange that failed. A run begins with `start`, so that also counts its inputs.
std::optional<Fault> Port::ask(const std::vector<Exchange>& exchanges, Suite suite) {
  std::optional<Fault> fault;
  std::size_t index = 0;
  try {
    for (const Exchange& exchange : exchanges) process_->send(exchange.ask);
    // Replies after a difference are read too, so that the process can serve again.
    for (; index < exchanges.size(); ++index) {
      const std::string reply = process_->receive();
      if (fault) continue;
      if (std::exchange(greeting_, false)) additions_ = additions_in(reply);
      if (std::optional<Difference> difference = compare(exchanges[index], reply, suite)) {
        fault = {index, exchanges[index].ask, std::move(difference)};
      }
    }
  } catch (const PortTrouble& trouble) {
    Fault troubled = give_up(trouble);
    troubled.inputs = index;
    troubled.request = exchanges[index].ask;
    return fault.value_or(std::move(troubled));
  }
  if (fault && fault->difference->field == "error") fault->stderr_tail = process_->stderr_tail();
  return fault;
}

std::optional<Fault> Port::begin() {
  if (process_) return std::nullopt;
  try {
    ++starts_;
    process_.emplace(command_, timeout_);
  } catch (const PortTrouble& trouble) {
    return give_up(trouble);
  }
  greeting_ = true;
  return ask({hello_exchange()}, Suite::random);
}

std::optional<Fault> Port::test(const Sample& sample) {
  if (std::optional<Fault> fault = begin()) return fault;
  return ask({sample_exchange(sample)}, Suite::random);
}

std::optional<Fault> Port::test(const Play& play, Suite suite) {
  if (std::optional<Fault> fault = begin()) return fault;
  if (loaded_ != play.content) {
    loaded_.reset();
    if (std::optional<Fault> fault = ask({load_exchange(*play.content)}, suite)) return fault;
    loaded_ = play.content;
  }
  return ask(run_exchanges(play, suite), suite);
}

std::optional<Fault> Port::finish() {
  try {
    if (process_) process_->finish();
  } catch (const PortTrouble& trouble) {
    return give_up(trouble);
  }
  process_.reset();
  loaded_.reset();
  return std::nullopt;
}

} // namespace muster::conformance
