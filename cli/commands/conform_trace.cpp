#include "conform_trace.hpp"

#include "content/text.hpp"
#include "engine/trace/read.hpp"
#include "trace_faults.hpp"

#include <fmt/format.h>

namespace muster::cli {

TraceRuns::TraceRuns(const std::string& path, const Console& console)
    : name_(content::printable(path)), console_(console), file_(path, "the trace", console), lines_(file_.stream()) {
  try {
    header_ = lines_.next();
    if (!header_ && !cuts().empty()) refuse(cuts().front().line, cuts().front().cause);
    if (!header_) throw Unusable(name_ + " is empty: a trace begins with its header");
    const std::optional<engine::Shows> shows = engine::read_shows(*header_);
    if (shows && shows->suite) saved_suite_ = from_name<conformance::Suite>(*shows->suite);
  } catch (const engine::BadLine& bad) {
    refuse(lines_.number(), bad.what());
  }
}

void TraceRuns::refuse(Int line, std::string_view cause) const {
  throw Unusable(fmt::format("{}, line {}: {}", name_, line, cause));
}

std::optional<conformance::Case> TraceRuns::next(const std::shared_ptr<const conformance::Content>& content,
                                                 conformance::Suite suite) {
  if (!header_) return std::nullopt;
  try {
    const engine::Header header = engine::read_header(content->pack, *header_);
    has_warned_ = has_warned_ || warn_of_other_pack(header, content->pack, console_);
    numbers_ = {lines_.number()};
    conformance::Play play{content, {header.seed, header.difficulty}};
    while ((header_ = lines_.next()) && !engine::is_header(*header_)) {
      const Input& input = play.script.inputs.emplace_back(cut_to(suite, engine::read_input(*header_)));
      if (const conformance::Suite needed = conformance::suite_of(input); needed > suite)
        refuse(lines_.number(),
               fmt::format("this input needs the suite `{}`, which comes after `{}`", name_of(needed), name_of(suite)));
      numbers_.push_back(lines_.number());
    }
    const bool is_alone = ++runs_ == 1 && !header_;
    return conformance::Case{is_alone ? name_ : fmt::format("run {} of {}", runs_, name_), {}, suite, std::move(play)};
  } catch (const engine::BadLine& bad) {
    refuse(lines_.number(), bad.what());
  }
}

} // namespace muster::cli
