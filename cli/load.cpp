#include "load.hpp"

#include "content/report.hpp"
#include "content/text.hpp"
#include "files.hpp"
#include "formats/formats.hpp"
#include "output/guard.hpp"
#include "parallel.hpp"

#include <fmt/format.h>

#include <ostream>

namespace muster::cli {

parts::Reach reach_of(const std::optional<std::string>& root) {
  std::error_code ignored;
  if (root && !std::filesystem::is_directory(*root, ignored))
    throw Unusable(fmt::format("--root takes a folder, and {} is not one", content::ticked(*root)));
  return {root};
}

parts::PackFiles open_pack(const std::string& path, const std::optional<std::string>& root) {
  return parts::gather({path, read_pack_file(path)}, reach_of(root));
}

parts::Reading load_reading(const parts::PackFiles& pack, const Console& console) {
  console.files->protect(pack);
  parts::Reading reading = parts::read(pack);
  if (reading.document) return reading;
  console.err << findings_text(reading.findings, reading.files, console.colour_err);
  throw Unusable(fmt::format("{} is malformed: {}", pack.path(), counted(std::ssize(reading.findings), "error")));
}

void refuse_name(std::string_view what, std::string_view name, const std::vector<std::string_view>& known) {
  const std::string help = content::help_choosing(content::nearest(name, known).value_or(""), known);
  throw Unusable(fmt::format("there is no {} {}{}{}", what, content::ticked(name), help.empty() ? "" : "; ", help));
}

Int whole_number(std::string_view flag, const std::string& text, Range<Int> range) {
  const std::optional<Int> value = parsed<Int>(text);
  if (value && range.contains(*value)) return *value;
  throw Unusable(
      fmt::format("{} takes a whole number from {} to {}, not {}", flag, range.min, range.max, content::ticked(text)));
}

Int thousandths(std::string_view flag, const std::string& text, Range<Int> range) {
  const std::optional<content::Decimal> value = content::parse_decimal(text);
  if (value && range.contains(value->thousandths)) return value->thousandths;
  throw Unusable(fmt::format("{} takes a number from {} to {}, not {}", flag, content::format_thousandths(range.min),
                             content::format_thousandths(range.max), content::ticked(text)));
}

Millis match_length(const std::string& minutes) {
  return Millis{60} * thousandths("--minutes", minutes, {1, content::longest_match_minutes * 1000});
}

Millis seconds(std::string_view flag, const std::string& text) {
  const std::optional<content::Decimal> value = content::parse_decimal(text);
  if (value && value->thousandths == 0 && !value->exact)
    throw Unusable(fmt::format("{} {} is less than a millisecond", flag, text));
  if (value && Range<Millis>{{0}, limits::run_time}.contains({value->thousandths})) return {value->thousandths};
  throw Unusable(fmt::format("{} takes seconds from 0 to {}, such as 2.5, not {}", flag,
                             content::format_seconds(limits::run_time), content::ticked(text)));
}

std::uint64_t seed_of(const std::string& text) {
  if (const auto seed = parsed<std::uint64_t>(text)) return *seed;
  throw Unusable(fmt::format("--seed takes a whole number from 0 to 2^64 - 1, not {}", content::ticked(text)));
}

properties::Settings test_settings(const std::optional<std::string>& seed, const std::optional<std::string>& runs) {
  properties::Settings settings;
  if (seed) settings.seed = seed_of(*seed);
  if (runs) settings.runs = whole_number("--runs", *runs, {1, 1'000'000'000});
  return settings;
}

std::size_t job_count(const std::optional<std::string>& jobs) {
  return jobs ? index_of(whole_number("--jobs", *jobs, {1, 1024})) : core_count();
}

Deadline deadline_of(const std::optional<std::string>& time_limit) {
  if (!time_limit) return std::nullopt;
  return std::chrono::steady_clock::now() + std::chrono::milliseconds(seconds("--time-limit", *time_limit).value);
}

} // namespace muster::cli
