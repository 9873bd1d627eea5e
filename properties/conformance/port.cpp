#include "port.hpp"

namespace muster::conformance {
namespace {

constexpr Int batch_work =
    2000; ///< a run is sent in batches, so that a long one takes little memory and ends at its fault

Int work_of(const Exchange& exchange) {
  constexpr Int bytes_in_a_unit = 500;
  return 1 + (std::ssize(exchange.ask) + std::ssize(exchange.expect)) / bytes_in_a_unit;
}

} // namespace

void Port::stop() {
  process_.reset();
  loaded_.reset();
}

Fault Port::give_up(const PortTrouble& trouble) {
  Fault fault{
      .trouble = trouble.kind, .message = trouble.what(), .stderr_tail = process_ ? process_->stderr_tail() : ""};
  stop();
  return fault;
}

// `Fault::inputs` is the index of the exchange that failed.
std::optional<Fault> Port::ask(const std::vector<Exchange>& exchanges, Suite suite) {
  std::optional<Fault> fault;
  std::size_t index = 0;
  try {
    for (const Exchange& exchange : exchanges) {
      process_->send(exchange.ask);
      work_ += work_of(exchange);
    }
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
  const engine::Script& script = play.script;
  const Int work_before = work_;
  engine::Run run(play.content->pack, script.seed, script.difficulty);
  // The first exchange is `start`, so the index of an exchange in the run also counts its inputs.
  std::vector<Exchange> batch = run_exchanges({play.content, {script.seed, script.difficulty}}, suite);
  for (std::size_t asked = 0; asked <= script.inputs.size(); asked += std::exchange(batch, {}).size()) {
    for (Int work = 0; work < batch_work && asked + batch.size() <= script.inputs.size(); work += work_of(batch.back()))
      batch.push_back(step_exchange(play.content->pack, run.play(script.inputs[asked + batch.size() - 1]), suite));
    if (std::optional<Fault> fault = ask(batch, suite)) {
      fault->inputs += asked;
      fault->work = work_ - work_before;
      return fault;
    }
  }
  return std::nullopt;
}

std::optional<Fault> Port::test(const Case& one) {
  if (const auto* play = std::get_if<Play>(&one.task)) return test(*play, one.suite);
  return test(std::get<Sample>(one.task));
}

std::optional<Fault> Port::finish() {
  try {
    if (process_) process_->finish();
  } catch (const PortTrouble& trouble) {
    return give_up(trouble);
  }
  stop();
  return std::nullopt;
}

} // namespace muster::conformance
