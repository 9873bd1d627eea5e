// What `audit` finds in a whole log, and how it says so.
#pragma once

#include "cli/commands/trace_faults.hpp"
#include "engine/page/about.hpp"
#include "engine/sim/sheets.hpp"
#include "properties/audit/run.hpp"

namespace muster::cli {

/// The log's pace beside the pack's.
struct PaceReport {
  std::string caption;
  std::vector<sim::Sheet> sheets;
};

struct AuditOutcome {
  Int runs = 0;
  Int inputs = 0;
  Int unknown_choices = 0;
  std::vector<audit::Finding> findings;
  std::vector<audit::Unjudged> unjudged; ///< in any of the runs, with the reason of the run that shows the least
  Int partial_runs = 0;
  std::string omission;       ///< of the first partial run
  bool may_be_sparse = false; ///< a run was held to be a whole trace, and broke as one without some events would
  std::vector<engine::Cut> cuts;
  std::optional<PaceReport> pace;
};

void add_run(AuditOutcome& outcome, const audit::RunVerdict& verdict, const audit::Contents& contents);

std::vector<TraceFault> faults_of(const std::vector<audit::Finding>& findings, const content::Document& document);

std::string audit_text(const AuditOutcome& outcome, const std::vector<TraceFault>& faults, bool colour);
std::string audit_json(const AuditOutcome& outcome, const std::vector<TraceFault>& faults);

/// The verdict and the tables of the page.
page::Extras audit_extras(const AuditOutcome& outcome, const std::vector<TraceFault>& faults);

} // namespace muster::cli
