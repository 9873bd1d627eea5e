#include "outcome.hpp"

#include "cli/sim/summary.hpp"

namespace muster::cli {
namespace {

Int unwaived(const std::vector<TraceFault>& faults) { return std::ranges::count(faults, false, &TraceFault::waived); }

std::string audit_verdict(const AuditOutcome& outcome, const std::vector<TraceFault>& faults, bool colour) {
  const Int errors = unwaived(faults);
  std::string text = fmt::format("{}: {} audited{}, with {} broken", pass_or_fail(errors == 0, colour),
                                 counted(outcome.inputs, outcome.partial_runs > 0 ? "line" : "input"),
                                 outcome.runs > 1 ? " in " + counted(outcome.runs, "run") : "",
                                 errors == 0 ? (faults.empty() ? "no guarantee" : "only waived guarantees")
                                             : counted(errors, "guarantee"));
  if (outcome.unjudged.empty()) return text;
  const Int partly = std::ranges::count(outcome.unjudged, true, &audit::Unjudged::partly);
  return text + fmt::format("; of the {}, {} not judged and {} partly judged", promises.size(),
                            std::ssize(outcome.unjudged) - partly, partly);
}

std::string unjudged_text(const AuditOutcome& outcome, bool colour) {
  if (outcome.partial_runs == 0) return "";
  std::string text =
      outcome.omission.empty()
          ? "note: only the log's events were judged\n"
          : fmt::format("note: {} not a whole trace: {} leaves out {}\n",
                        outcome.runs == 1 ? "the log is"
                                          : fmt::format("{} of {} runs {}", outcome.partial_runs, outcome.runs,
                                                        outcome.partial_runs == 1 ? "is" : "are"),
                        outcome.partial_runs == 1 ? "it" : "the first", outcome.omission);
  for (const bool partly : {true, false}) {
    for (const audit::Unjudged& one : outcome.unjudged) {
      if (one.partly != partly) continue;
      const std::string head =
          fmt::format("{}[{}]", partly ? "partly judged" : "not judged", promise_of(one.guarantee).id);
      text += fmt::format("{}: {}\n", paint(head, Ink::yellow, colour), one.why);
    }
  }
  return text;
}

} // namespace

void add_run(AuditOutcome& outcome, const audit::RunVerdict& verdict, const audit::Contents& contents) {
  outcome.unknown_choices += verdict.unknown_choices;
  for (const audit::Finding& finding : verdict.findings) audit::merge(outcome.findings, finding);
  if (verdict.unjudged.empty()) {
    const auto breaks = [&](Guarantee one) {
      return std::ranges::count(verdict.findings, one, &audit::Finding::guarantee) > 0;
    };
    outcome.may_be_sparse |= (breaks(Guarantee::hard_cap) && breaks(Guarantee::stale_inputs)) ||
                             (breaks(Guarantee::hard_cap) && verdict.findings.size() > 1 &&
                              !(contents.has<event::Cancelled>() && contents.has<event::Removed>()));
    return;
  }
  if (outcome.partial_runs++ == 0) outcome.omission = verdict.omission;
  for (const audit::Unjudged& one : verdict.unjudged) {
    const auto place = std::ranges::lower_bound(outcome.unjudged, one.guarantee, {}, &audit::Unjudged::guarantee);
    if (place == outcome.unjudged.end() || place->guarantee != one.guarantee) {
      outcome.unjudged.insert(place, one);
    } else if (place->partly && !one.partly) {
      *place = one;
    }
  }
}

std::vector<TraceFault> faults_of(const std::vector<audit::Finding>& findings, const content::Document& document) {
  std::vector<TraceFault> faults;
  for (const audit::Finding& finding : findings)
    faults.emplace_back(fault_of(finding.guarantee, finding.line, finding.message, document)).times = finding.times;
  return faults;
}

std::string audit_text(const AuditOutcome& outcome, const std::vector<TraceFault>& faults, bool colour) {
  std::string text;
  if (outcome.pace)
    text = paint(outcome.pace->caption, Ink::dim, colour) + '\n' + tables_text(outcome.pace->sheets, colour) + '\n';
  for (const TraceFault& fault : faults) text += fault_text(fault, colour);
  if (outcome.may_be_sparse)
    text += "note: the log was judged as a whole trace; if it leaves out some lines or events, pass --events-only\n";
  if (outcome.unknown_choices > 0) {
    text += fmt::format("note: `progress` was not judged on {}, where the log leaves out what was chosen\n",
                        counted(outcome.unknown_choices, "line"));
  }
  return text + unjudged_text(outcome, colour) + cuts_text(outcome.cuts, "judged") +
         audit_verdict(outcome, faults, colour) + '\n';
}

std::string audit_json(const AuditOutcome& outcome, const std::vector<TraceFault>& faults) {
  const auto with_times = [](const TraceFault& fault) {
    Json::Object object = fault_object(fault);
    object.emplace_back("times", fault.times);
    return object;
  };
  const auto unjudged_json = [](const audit::Unjudged& one) {
    return Json::Object{{"id", promise_of(one.guarantee).id}, {"partly", one.partly}, {"why", one.why}};
  };
  std::vector<audit::Unjudged> unjudged = outcome.unjudged;
  if (outcome.unknown_choices > 0 &&
      std::ranges::count(unjudged, Guarantee::progress, &audit::Unjudged::guarantee) == 0)
    unjudged.push_back({Guarantee::progress, true, "not on the lines where the log leaves out what was chosen"});
  return printed(Json::Object{{"verdict", unwaived(faults) == 0 ? "pass" : "fail"},
                              {"runs", outcome.runs},
                              {"inputs", outcome.inputs},
                              {"faults", array_of(faults, with_times)},
                              {"not_judged", array_of(unjudged, unjudged_json)},
                              {"partial_runs", outcome.partial_runs},
                              {"unknown_choices", outcome.unknown_choices},
                              {"cut_at_line", outcome.cuts.empty() ? Json() : Json(outcome.cuts.back().line)},
                              {"cut_lines", cuts_json(outcome.cuts)},
                              {"pace", outcome.pace ? estimates_json(outcome.pace->sheets) : Json()}});
}

page::Extras audit_extras(const AuditOutcome& outcome, const std::vector<TraceFault>& faults) {
  page::Extras extras{.verdict = page::Verdict{unwaived(faults) == 0, audit_verdict(outcome, faults, false)}};
  if (!outcome.unjudged.empty())
    extras.tables.push_back({"What the log cannot show", "", {"guarantee", "judged", "why"}});
  for (const audit::Unjudged& one : outcome.unjudged)
    extras.tables.back().rows.push_back(
        {std::string(promise_of(one.guarantee).id), one.partly ? "in part" : "no", one.why});
  if (!outcome.pace) return extras;
  for (const sim::Sheet& sheet : outcome.pace->sheets) {
    page::TextTable& table = extras.tables.emplace_back(text_table(sheet, sheet.rows.size()));
    if (&sheet == &outcome.pace->sheets.front()) table.note = outcome.pace->caption;
  }
  return extras;
}

} // namespace muster::cli
