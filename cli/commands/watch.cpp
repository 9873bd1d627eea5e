// The files are polled, which works alike on every file system and for every way that editors save. Each check runs
// in a second copy of the program, the worker, so that a new save can end it at any point.
#include "watch.hpp"

#include "cli/files.hpp"
#include "cli/formats/formats.hpp"
#include "cli/output/guard.hpp"
#include "cli/witnesses.hpp"
#include "content/text.hpp"
#include "platform/child.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <istream>
#include <ostream>
#include <thread>

namespace muster::cli {
namespace {

namespace fs = std::filesystem;

struct SavedPack {
  FoundPack pack;
  std::string stem;
  std::vector<fs::file_time_type> times{}; ///< so that a save counts even if it changes nothing

  bool operator==(const SavedPack&) const = default;
};

/// All that one look at the disk saw.
struct Look {
  std::vector<SavedPack> packs;
  std::vector<PassedOver> passed_over;
  std::string problem;

  bool operator==(const Look&) const = default;
};

Look look_at(const Search& search) {
  Look look;
  try {
    Found found = find_packs(search);
    look.passed_over = found.passed_over;
    require_packs(found, search);
    const std::vector<std::string> stems = output_stems(found.paths());
    for (FoundPack& pack : found.packs) {
      SavedPack& saved = look.packs.emplace_back(SavedPack{std::move(pack), stems[look.packs.size()]});
      std::error_code ignored;
      for (const parts::File& file : saved.pack.files.files)
        saved.times.push_back(fs::last_write_time(file.path, ignored));
    }
  } catch (const Unusable& problem) {
    look.problem = problem.what();
  }
  return look;
}

/// The findings that were not shown with the lints. Of one that was, it adds only the witness.
std::string further_findings(const Card& card, const std::vector<content::Finding>& shown, TextStyle style) {
  std::set<std::pair<content::Start, std::string>> known;
  for (const content::Finding& finding : shown) known.emplace(start_of(finding.span), finding.message);
  std::string witnesses;
  std::vector<content::Finding> fresh;
  for (content::Finding& finding : all_findings(card)) {
    if (!known.contains({start_of(finding.span), finding.message})) {
      fresh.push_back(std::move(finding));
    } else if (finding.witness) {
      witnesses +=
          fmt::format("watch `{}` happen: {}\n", finding.code, replay_command(card.path, card.root, *finding.witness));
    }
  }
  return witnesses + (witnesses.empty() ? "" : "\n") + findings_text(fresh, card.files, style.colour);
}

/// Shows every pack's lints, and then each one's card.
void check_in_turn(const std::vector<SavedPack>& packs, const CheckOptions& options, TextStyle style,
                   const Console& console) {
  std::vector<std::pair<const SavedPack*, std::vector<content::Finding>>> sound;
  for (const SavedPack& saved : packs) {
    if (!saved.pack.unreadable.empty()) {
      print_error(console, saved.pack.unreadable);
      continue;
    }
    const Card card = lint_pack(saved.pack.files, options.strict);
    console.out << findings_text(card.findings, card.files, style.colour);
    if (card.result == Result::fail) {
      console.out << table_text(card, style) << std::flush;
      continue;
    }
    console.out << fmt::format("{}: the lints give {}; the proofs follow\n", content::printable(card.path),
                               counted(std::ssize(card.findings), "finding"))
                << std::flush;
    sound.emplace_back(&saved, card.findings);
  }
  for (const auto& [saved, shown] : sound) {
    const CheckedPack checked = check_pack(saved->pack.files, saved->stem, options);
    report_problems(console, checked.problems, checked.file_status);
    console.out << '\n'
                << further_findings(checked.card, shown, style) << table_text(checked.card, style) << std::flush;
  }
}

constexpr const char* worker_variable = "MUSTER_WATCH_WORKER";

/// The worker has the watch's command line. Its stdin gives the packs to check, each ended by a null, and then a null.
class Worker {
public:
  Worker(const std::vector<SavedPack>& packs, const Console& console)
      : child_({.command = console.command_line, .environment = {{worker_variable, "1"}}, .shares_output = true}) {
    for (const SavedPack& saved : packs) child_.send(saved.pack.path + '\0');
    child_.send(std::string(1, '\0'));
    ending(); // which sends them
  }

  /// Lets it end by itself if it can, so that it leaves no file half written.
  ~Worker() {
    constexpr int most_moments = 100;
    child_.close(platform::Child::in);
    for (int moment = 0; moment < most_moments && !child_.ending(); ++moment) ending();
  }

  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  std::optional<platform::Ending> ending() {
    std::string unused;
    while (child_.pump(unused, unused)) {
    }
    return child_.ending();
  }

private:
  platform::Child child_;
};

/// The worker's side. It stops as soon as its stdin is closed, which the end of the watch does too.
[[noreturn]] void work(const Search& search, const CheckOptions& options, TextStyle style, const Console& console) {
  std::set<std::string> due;
  for (std::string path; std::getline(console.in, path, '\0') && !path.empty();) due.insert(path);
  std::thread([input = console.in.rdbuf()] {
    input->sgetc();
    std::raise(SIGTERM);
  }).detach();
  std::vector<SavedPack> packs = look_at(search).packs;
  for (const SavedPack& saved : packs) console.files->protect(saved.pack.files);
  std::erase_if(packs, [&](const SavedPack& saved) { return !due.contains(saved.pack.path); });
  try {
    check_in_turn(packs, options, style, console);
  } catch (const std::exception& fault) {
    print_unfinished(console, fault);
  }
  std::_Exit(0); // `exit` would destroy the stream that the other thread is reading
}

void require_watchable(const CheckCommand& command, const Search& search) {
  if (command.format != Format::text || command.shard)
    throw Unusable("--watch prints text, and takes neither another --format nor --shard");
  for (const Operand& operand : search.operands) {
    std::error_code ignored;
    if (!fs::exists(operand.on_disk, ignored) || fs::is_other(operand.on_disk, ignored))
      throw Unusable(fmt::format("--watch takes files and folders, and {} is neither", operand.typed));
  }
}

} // namespace

Status watch(const CheckCommand& command, const Search& search, const CheckOptions& options, const Console& console) {
  using namespace std::chrono_literals;
  require_watchable(command, search);
  if (std::getenv(worker_variable) != nullptr) work(search, options, {console.colour_out, command.coverage}, console);
  std::optional<Worker> worker;
  std::optional<Look> begun;      // what the latest check was begun on
  std::vector<SavedPack> checked; // the packs whose cards have been shown, as they were then
  for (Look last = look_at(search); console.out;) {
    const auto start = std::chrono::steady_clock::now();
    Look look = look_at(search);
    const auto cost = std::chrono::steady_clock::now() - start;
    if (const std::optional<platform::Ending> ended = worker ? worker->ending() : std::nullopt) {
      worker.reset();
      checked = begun->packs;
      if (!(console.out << '\n' << std::flush)) break; // a closed stdout ends the worker too, and is no error
      if (!ended->is_success()) print_error(console, "the check was stopped, so nothing was decided");
      console.out << "watching for changes; Ctrl-C stops\n" << std::flush;
    }
    // Two looks must agree, so that a file is not read half saved.
    if (look == last && look != begun) {
      worker.reset();
      std::erase_if(checked, [&](const SavedPack& saved) { return std::ranges::count(look.packs, saved) == 0; });
      std::vector<SavedPack> due = look.packs;
      std::erase_if(due, [&](const SavedPack& saved) { return std::ranges::count(checked, saved) > 0; });
      const std::time_t now = std::time(nullptr);
      const std::string heading =
          fmt::format("{:%H:%M:%S}  checking {}", *std::localtime(&now), counted(std::ssize(due), "pack"));
      console.out << (begun ? "\n" : "") << paint(heading, Ink::bold, console.colour_out) << '\n' << std::flush;
      if (!begun || begun->passed_over != look.passed_over)
        console.err << passed_over_text(look.passed_over, console.colour_err);
      if (!look.problem.empty()) print_error(console, look.problem);
      begun = look;
      worker.emplace(due, console);
    }
    last = std::move(look);
    std::this_thread::sleep_for(std::max<std::chrono::steady_clock::duration>(100ms, 4 * cost));
  }
  return Status::unusable;
}

} // namespace muster::cli
