#include "commands.hpp"

#include "cli/card/check_pack.hpp"
#include "cli/diff/pace.hpp"
#include "cli/files.hpp"
#include "cli/output/file.hpp"
#include "cli/tune/rewrite.hpp"
#include "cli/tune/search.hpp"
#include "cli/tune/tuned.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace muster::cli {
namespace {

constexpr std::size_t most_knobs = 120;
constexpr int most_checks = 12;

struct CheckedEdit {
  Edit edit;
  Card card;
};

class Tuner {
public:
  Tuner(const TuneCommand& command, const parts::PackFiles& pack, const parts::Reading& reading, const Console& console)
      : command_(command), pack_(pack), reading_(reading), progress_(console),
        deadline_(deadline_of(command.time_limit.value_or("120"))), options_{.properties = test_settings(command.seed,
                                                                                                         std::nullopt),
                                                                             .strict = command.strict,
                                                                             .jobs = job_count(command.jobs)} {}

  /// Returns the files of the mended pack, if an edit was found.
  std::optional<parts::PackFiles> run(Tuned& tuned) {
    knobs_of(pack_, *reading_.document, command_.vary, {}); // refuses a wrong name before any work is done
    progress_.show("checking the pack");
    tuned.cards.before = tuned.cards.after = check({}, 0);
    if (tuned.cards.before.result == Result::pass) {
      tuned.mending = Mending::not_needed;
      return std::nullopt;
    }
    if (std::ranges::count(reading_.document->chances, unit_factor, &content::ExpectedChance::chance) > 0) {
      tuned.obstacle = "no number of matches can show a `chance` of 1: ask for 0.99, or use an exact question";
      return std::nullopt;
    }
    const Hints hints = hints_from(*reading_.document, tuned.cards.before);
    std::vector<Knob> knobs = knobs_of(pack_, *reading_.document, command_.vary, hints);
    tuned.fields_left_out = std::ssize(knobs);
    knobs.resize(std::min(knobs.size(), most_knobs));
    tuned.fields_left_out -= std::ssize(knobs);
    std::vector<Move> moves;
    for (const Knob& knob : knobs) {
      tuned.fields_tried.push_back(knob.name);
      std::ranges::move(moves_of(knob, hints.times), std::back_inserter(moves));
    }

    EditSearch search(pack_, moves, options_.jobs, deadline_, progress_);
    const CheckedEdit best = settle(search, tuned.cards.before);
    tuned.cards.after = best.card;
    tuned.edits_tried = std::max<Int>(search.tried() - 1, 0);
    tuned.out_of_time = search.out_of_time();
    for (const Adjustment& adjustment : best.edit) {
      const Knob& knob = *adjustment.move->knob;
      tuned.edit.push_back({knob.name, {knob.before, literal_of(adjustment)}});
    }
    if (best.card.result != Result::pass) return std::nullopt;

    progress_.show("measuring what else the edit moves");
    tuned.mending = Mending::found;
    parts::PackFiles files = applied(pack_, best.edit);
    for (std::size_t index = 0; index < files.files.size(); ++index) {
      const parts::File& file = files.files[index];
      if (file == pack_.files[index]) continue;
      tuned.patch += patch_of(file.path, reading_.files[index].text, best.card.files[index].text);
      tuned.files.push_back(file.path);
      tuned.edits_base = tuned.edits_base || file.layer > 0;
    }
    const Pack mended = parts::read(files).document->pack;
    compare_pace({&reading_.document->pack, &mended}, {{options_.properties.seed, options_.jobs}}, tuned.effects);
    return files;
  }

private:
  /// `freshness` is added to the seed that the search uses.
  [[nodiscard]] Card check(const Edit& edit, std::uint64_t freshness) const {
    CheckOptions options = options_;
    options.properties.seed += freshness;
    return check_pack(applied(pack_, edit), "", options).card;
  }

  /// The card on the search's seeds, unless that passes and the one on fresh seeds does not.
  CheckedEdit confirm(const Edit& edit, int attempt) {
    progress_.show(fmt::format("checking edit {}", attempt));
    const Card card = check(edit, 0);
    const Card fresh = card.result == Result::pass ? check(edit, index_of(attempt)) : card;
    return {edit, fresh.result == Result::pass ? card : fresh};
  }

  /// Whatever `check` finds wrong with an edit becomes a goal of the next search. An edit that passes with a new
  /// warning is kept in case nothing better turns up.
  CheckedEdit settle(EditSearch& search, const Card& original) {
    const Judging judging{*reading_.document, warnings_on(original), options_.properties.seed, command_.strict};
    search.add(goals_from(judging, judging.original, original));
    search.reject({});
    std::optional<CheckedEdit> passed;
    CheckedEdit last{{}, original};
    for (int attempt = 1; attempt <= most_checks; ++attempt) {
      const std::optional<Edit> edit = search.best();
      if (!edit && (passed || search.nearest().empty())) break;
      last = confirm(edit.value_or(search.nearest()), attempt);
      if (last.card.result == Result::pass && warnings_on(last.card) <= judging.warnings) return last;
      if (last.card.result == Result::pass && !passed) passed = last;
      if (!edit) break;
      search.reject(*edit);
      search.add(goals_from(judging, *parts::read(applied(pack_, last.edit)).document, last.card));
    }
    const bool is_worse = all_findings(last.card).size() > all_findings(original).size();
    return passed.value_or(is_worse ? CheckedEdit{{}, original} : last);
  }

  const TuneCommand& command_;
  const parts::PackFiles& pack_;
  const parts::Reading& reading_;
  ProgressLine progress_;
  Deadline deadline_;
  CheckOptions options_;
};

} // namespace

Status run(const TuneCommand& command, const Console& console) {
  std::error_code ignored;
  if (command.write && std::filesystem::is_other(command.pack, ignored))
    require_rewritable(command.pack, command.pack); // a pipe may never end
  const parts::PackFiles pack = open_pack(command.pack, command.root);
  if (command.write && pack.files.size() == 1)
    require_rewritable(command.pack, command.pack); // otherwise the edit decides which
  const parts::Reading reading = load_reading(pack, console);
  Tuned tuned;
  const std::optional<parts::PackFiles> mended = Tuner(command, pack, reading, console).run(tuned);
  Status status = tuned.mending == Mending::not_found ? Status::failed : Status::ok;
  try {
    if (mended && command.write) rewrite_files(pack, *mended);
    tuned.written = mended && command.write;
  } catch (const Unusable& problem) { // the edit is still shown
    print_error(console, problem.what());
    status = Status::unusable;
  }
  console.out << (command.format == Format::json ? tuned_json(tuned) : tuned_text(tuned, console.colour_out));
  return status;
}

} // namespace muster::cli
