// The reports of `diff`.
#pragma once

#include "cli/console.hpp"
#include "cli/diff/comparison.hpp"
#include "engine/page/matches.hpp"
#include "json.hpp"

namespace muster::cli {

// These three list only so many changes of each topic, and count the rest.
std::string changes_text(const Comparison& comparison, bool colour);
std::string changes_markdown(const Comparison& comparison);
std::string changes_html(const Comparison& comparison, const std::vector<page::ManyMatches>& curves);

Json changes_json(const Comparison& comparison);

/// The report of `diff --git`.
std::string review_report(const std::string& revision, const std::vector<Reviewed>& packs, Format format, bool colour);

// The pace alone, for `tune`.
std::string pace_text(const Comparison& comparison, bool colour);
Json pace_json(const Comparison& comparison);

} // namespace muster::cli
