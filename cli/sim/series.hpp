// Plays a series of matches with the monitors on, and adds up what they show.
#pragma once

#include "cli/console.hpp"
#include "cli/witnesses.hpp"
#include "content/document.hpp"
#include "engine/page/page.hpp"
#include "engine/quick/gauge.hpp"
#include "engine/sim/sheets.hpp"

namespace muster::cli {

class OutputFile;
class TraceFiles;

struct Series {
  const content::Document& document;
  const stage::Stage& stage;
  sim::Plan plan;
  std::uint64_t seed = 1; ///< of the first match; each later one takes the next
  Int runs = 1;
};

/// The first breach of one guarantee, or the first birth without a route.
struct MatchFault {
  std::string id;
  std::string message;
  std::uint64_t seed = 0;
  Int line = 0; ///< of the trace, whose header is line 1
  Millis t;
  bool waived = false;
  Int runs = 1; ///< how many matches had such a fault
  std::optional<std::string> witness;
  std::string cause;
  std::string fix;
};

struct Outcome {
  std::vector<sim::Sheet> sheets;
  std::vector<MatchFault> faults;
  Int inputs = 0;
  Int most_alive = 0;
  Int refused = 0;
  Int opportunities = 0;
  Int without_area = 0; ///< opportunities at which no player could be reached
  sim::HostCounts host;
  std::vector<quick::Census> censuses; ///< of the first matches
};

/// Where matches go, as they are played.
struct MatchOutputs {
  OutputFile* trace = nullptr;              ///< for the first match; may be null
  page::Recorder* page = nullptr;           ///< likewise; it gets no marks
  const TraceFiles* later_traces = nullptr; ///< for the other matches; may be null
};

/// The outcome is the same for any number of jobs.
Outcome play_series(const Series& series, const MatchOutputs& outputs, std::size_t jobs, const Console& console);

/// Plays one match again, and marks its faults. `faults` are those of the whole series.
void record_match(const Series& series, std::uint64_t seed, const std::vector<MatchFault>& faults,
                  page::Recorder& recorder);

/// Plays the fault's match again, and saves its trace as far as the fault.
void save_witness(const Series& series, MatchFault& fault, WitnessFolder& folder, const Flags& flags);

} // namespace muster::cli
