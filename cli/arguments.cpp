#include "arguments.hpp"

#include "commands/commands.hpp"
#include "completion.hpp"
#include "load.hpp"
#include "output/escape.hpp"
#include "output/guard.hpp"

#include <CLI/CLI.hpp>

#include <memory>

namespace muster::cli {
namespace {

struct Program {
  CLI::App app;
  const Console& console;
  Status status = Status::ok; ///< of the subcommand that ran
};

/// One subcommand, and the arguments that it fills in. CLI11 runs it once the whole line has been parsed.
template <class Command> class Definition {
public:
  Definition(Program& program, const char* name, const char* description, Command preset = {})
      : app_(program.app.add_subcommand(name, description)), command_(std::make_shared<Command>(std::move(preset))) {
    app_->callback([&program, command = command_] { program.status = run(*command, program.console); });
  }

  template <class T> Definition& operand(const char* name, T Command::*field, const char* help, bool required = true) {
    app_->add_option(name, (*command_).*field, help)->required(required)->type_name("");
    return *this;
  }

  Definition& option(const char* flag, const char* value, OptionValue Command::*field, const char* help) {
    const auto take = [word = &((*command_).*field)](const std::string& text) { *word = text; };
    app_->template add_option_function<std::string>(flag, take, help)->type_name(value);
    return *this;
  }

  Definition& root() {
    return option("--root", "DIR", &Command::root, "Let `include` and `base` name any file under this folder");
  }

  Definition& pack() { return operand("PACK", &Command::pack, "The pack").root(); }

  Definition& mesh(const char* help) {
    return option("--mesh", "FILE", &Command::mesh, help)
        .option("--scale", "F", &Command::scale, "Metres to one of the mesh's units (default: the file's own, or 1)")
        .option("--crop", "X0,X1,Z0,Z1", &Command::crop, "Keep only this part of the mesh, in metres")
        .flag("--unity", &Command::unity, "Mirror x, so that positions are Unity's")
        .flag("--flip", &Command::flip, "Turn every triangle over");
  }

  Definition& repeated(const char* flag, const char* value, std::vector<std::string> Command::*field,
                       const char* help) {
    app_->add_option(flag, (*command_).*field, help)->allow_extra_args(false)->type_name(value);
    return *this;
  }

  Definition& flag(const char* name, bool Command::*field, const char* help) {
    app_->add_flag(name, (*command_).*field, help);
    return *this;
  }

  /// A command that prints only JSON still takes `--format json`, so that a script can pass it to all.
  Definition& formats(const std::vector<Format>& allowed) {
    std::vector<std::string_view> known;
    std::string choices;
    for (const Format format : allowed) {
      known.push_back(name_of(format));
      choices += (choices.empty() ? "" : "|") + std::string(name_of(format));
    }
    const auto take = [known, command = command_](const std::string& text) {
      if (std::ranges::count(known, text) == 0) refuse_name("format", text, known);
      if constexpr (requires { command->format; }) command->format = *from_name<Format>(text);
    };
    app_->template add_option_function<std::string>("--format", take, "The first is the default")->type_name(choices);
    return *this;
  }

  Definition& footer(const char* text) {
    app_->footer(text);
    return *this;
  }

private:
  CLI::App* app_;
  std::shared_ptr<Command> command_;
};

constexpr const char* witness_help = "Where to write witness traces (default: out)";
constexpr const char* exclude_help = "Pass over the files and folders that match, such as drafts or '*.old.json'";
constexpr const char* seed_help = "Seed of the property tests and the quick matches (default: 1)";
constexpr const char* runs_help = "Generated hosts for each pack (default: 500)";
constexpr const char* jobs_help = "Threads; the output is the same for any number (default: all cores)";

void define_check(Program& program) {
  using C = CheckCommand;
  Definition<C>(program, "check", "Lint, prove and property-test packs, and print a card for each")
      .operand("PATH", &C::paths, "Packs, or folders to search for them")
      .root()
      .repeated("--exclude", "GLOB", &C::excludes, exclude_help)
      .flag("--watch", &C::watch, "Check again whenever a pack or one of its files is saved, until Ctrl-C")
      .formats({Format::text, Format::json, Format::sarif, Format::junit, Format::github})
      .flag("--strict", &C::strict, "Refuse warnings and waivers")
      .flag("--coverage", &C::coverage, "List how often the tests reached each hard situation")
      .option("--seed", "N", &C::seed, seed_help)
      .option("--runs", "N", &C::runs, runs_help)
      .option("-j,--jobs", "N", &C::jobs, jobs_help)
      .option("--shard", "I/N", &C::shard, "Check only the I-th of N parts of the packs, counting from 1")
      .option("--witness-dir", "DIR", &C::witness_dir, witness_help)
      .option("--smt2", "DIR", &C::smt2_dir, "Write each proof obligation as an SMT-LIB file that should be unsat");
}

void define_ask(Program& program) {
  using C = AskCommand;
  Definition<C>(program, "ask", "Answer a question about a pack: exactly, with a witness, or as a chance")
      .pack()
      .operand("QUESTION", &C::question, "cap, burst, earliest, together, odds or chance")
      .operand("LABEL", &C::labels, "together: the two labels", false)
      .formats({Format::text, Format::json})
      .option("--of", "LABEL", &C::of, "cap, earliest, chance: count only enemies with this id, role, tier or tag")
      .option("--over", "N", &C::over, "cap: compare with N in place of the hard cap")
      .option("--window", "S", &C::window, "burst: the length of the window in seconds")
      .flag("--after-boss", &C::after_boss, "burst: the window is the start of the boss fight")
      .option("--count", "N", &C::count, "earliest: how many must be alive (default: 1)")
      .option("--since", "run|stage", &C::since, "earliest: count from the run's start (default) or the stage's")
      .option("--at", "S", &C::at, "odds: the run time in seconds, with nobody killed (default: 0)")
      .repeated("--meter", "NAME=VALUE", &C::meters, "odds: a meter's value (default: where it has drifted to)")
      .option("--groups", "N", &C::groups, "odds: also list the N likeliest whole procedural groups")
      .option("--measure", "MEASURE", &C::measure, "chance: what to measure of each match; see below")
      .option("--at-least", "X", &C::at_least, "chance: count the matches in which it is this or more")
      .option("--at-most", "Y", &C::at_most, "chance: count the matches in which it is this or less")
      .option("--minutes", "M", &C::minutes, "chance: the length of each match (default: 10)")
      .option("--stage-time", "S", &C::stage_time, "chance: seconds until a stage's boss enters (default: 240)")
      .flag("--onward", &C::onward, "chance: go on through the later stages, as `sim` does")
      .option("--skill", "F", &C::skill, "chance: multiplies how fast the party kills (default: 1)")
      .option("--runs", "N", &C::runs, "chance: matches to play (default: 4000, or fewer if they are slow)")
      .option("--seed", "N", &C::seed, "chance: seed of the series, and of its first match (default: 1)")
      .option("--trace", "FILE", &C::trace, "chance: write the first miss, or else the first match, as a trace")
      .option("--html", "FILE", &C::html, "chance: write that match and the charts as a web page")
      .option("-j,--jobs", "N", &C::jobs, "chance: threads; the output is the same for any number")
      .option("--profile", "NAME", &C::profile, "Only while this profile is active")
      .option("--stage", "NAME", &C::stage, "Only in this stage")
      .option("--stage-number", "N", &C::stage_number, "Only at this stage number")
      .option("--players", "N", &C::players, "Only with this many players")
      .option("--difficulty", "NAME", &C::difficulty, "Only on this difficulty")
      .option("--time-limit", "S", &C::time_limit, "Stop after S seconds, and give the bracket so far")
      .option("--witness-dir", "DIR", &C::witness_dir, witness_help)
      .footer("Questions:\n"
              "  cap                  The most enemies that can live at once, and whether that exceeds the hard cap\n"
              "  burst --window S     The most purchased births in any S seconds of one stage\n"
              "  earliest --of LABEL  The first moment at which one can be alive\n"
              "  together A B         Whether one purchased group can hold a member with each label\n"
              "  odds                 The chance of each choice at a fresh draw\n"
              "  chance --measure M   The share of quick matches in which M is within the bounds; an estimate\n\n"
              "Measures:\n"
              "  first    Seconds to the first birth           births   Births a minute\n"
              "  silence  The longest time without a birth     spent    Credits spent a minute\n"
              "  rest     The longest time with nobody alive   neglect  A player's longest wait for a group\n"
              "  alive    The most alive at once               wasted   The share of income lost at the ceiling\n\n"
              "cap, burst and together range over all that is not named. earliest, odds and chance default to the\n"
              "first stage, one player and the first difficulty.");
}

void define_tune(Program& program) {
  using C = TuneCommand;
  Definition<C>(program, "tune", "Find a small edit that makes a failing pack pass")
      .pack()
      .formats({Format::text, Format::json})
      .repeated("--vary", "FIELD", &C::vary, "Change only this, such as enemies.grunt.weight or profiles.explore")
      .flag("--write", &C::write, "Make the edit in the file")
      .flag("--strict", &C::strict, "Judge as `check --strict` does")
      .option("--seed", "N", &C::seed, seed_help)
      .option("--time-limit", "S", &C::time_limit, "Stop searching after S seconds (default: 120)")
      .option("-j,--jobs", "N", &C::jobs, jobs_help)
      .footer("Exit status: 0 the pack passes, or does with the edit; 1 no edit was found; 2 bad input.");
}

void define_diff(Program& program) {
  using C = DiffCommand;
  Definition<C>(program, "diff",
                "Show the fields that changed, and what that does to guarantees, pace, bounds and odds")
      .operand("PATH", &C::paths,
               "OLD NEW: the pack before and after the change; with --git, packs or folders (default: .)", false)
      .option("--git", "REF", &C::git, "Compare each pack, with its parts and its base, with that revision")
      .root()
      .repeated("--exclude", "GLOB", &C::excludes, exclude_help)
      .formats({Format::text, Format::markdown, Format::json})
      .option("--window", "S", &C::window, "The length of a burst in seconds (default: 5)")
      .option("--limit", "N", &C::limit,
              "The most peaks, bursts and earliest times, each (default: 40 to 200, by size)")
      .option("--time-limit", "S", &C::time_limit, "Stop the questions after S seconds, and give the brackets so far")
      .option("--minutes", "M", &C::minutes, "The length of the quick matches that show the pace (default: 10)")
      .option("--matches", "N", &C::matches,
              "How many in each setting, from 30; 0 for none (default: 30 to 400, by cost)")
      .option("--html", "FILE", &C::html, "Also write a page with both versions' curves")
      .flag("--strict", &C::strict, "Judge both as `check --strict` does")
      .option("--seed", "N", &C::seed, seed_help)
      .option("--runs", "N", &C::runs, runs_help)
      .option("-j,--jobs", "N", &C::jobs, jobs_help)
      .footer(
          "Exit status: 0 compared, 1 NEW newly fails or breaks a guarantee, 2 bad input, 3 NEW is newly undecided.");
}

void define_sim(Program& program) {
  using C = SimCommand;
  Definition<C>(program, "sim", "Play whole matches on a stage, and report what proofs cannot tell")
      .pack()
      .formats({Format::text, Format::json})
      .option("--players", "N", &C::players, "Default: 1")
      .option("--minutes", "M", &C::minutes, "The length of each match (default: 10)")
      .option("--runs", "N", &C::runs, "Matches to play; intervals need at least two (default: 10)")
      .option("--seed", "N", &C::seed, "Seed of the first match; each later one takes the next (default: 1)")
      .option("--difficulty", "NAME", &C::difficulty, "Default: the pack's first")
      .option("--stage", "NAME", &C::stage, "The stage to begin with; the rest follow in turn (default: the first)")
      .option("--stage-number", "N", &C::stage_number, "Its number (default: its place in the list)")
      .option("--stage-time", "S", &C::stage_time, "Seconds until the boss, or else the next stage (default: 240)")
      .option("--trace", "FILE", &C::trace,
              "Write the first match as a trace; or each, if FILE has {seed} or is a folder")
      .option("--html", "FILE", &C::html,
              "Write the report, and the first match that fails or else the first, as a web page")
      .option("--witness-dir", "DIR", &C::witness_dir, witness_help)
      .option("-j,--jobs", "N", &C::jobs, jobs_help)
      .mesh("An OBJ, glTF, GLB or FBX file (default: the shipped stage)")
      .flag("--confirm-routes", &C::confirm_routes, "Check each birth's route by a separate full path query")
      .option("--skill", "F", &C::skill, "Multiplies the harm that players do, divides what they take (default: 1)")
      .option("--split", "P", &C::split, "The chance, about once a minute, that a player goes alone (default: 0.3)")
      .option("--roam", "P", &C::roam, "The chance of walking on in place of resting; 0 camps (default: 0.75)")
      .option("--respawn", "S", &C::respawn, "Seconds that a player stays dead (default: 10)")
      .option("--force", "N", &C::force,
              "How many each player stands for, in a fight and to a squad (default: 1, or 12 against a commander)")
      .repeated("--meter", "NAME=VALUE@S", &C::meters, "Set a host meter at S seconds; one never set wanders")
      .repeated("--order", "ORDER@S", &C::orders, "Order every squad to attack, retreat or regroup")
      .repeated("--stance", "STANCE@S", &C::stances, "Make every squad offensive, defensive or hold_position");
}

void define_traces(Program& program) {
  Definition<StepCommand>(program, "step", "Answer each input on stdin with its line of the trace")
      .pack()
      .formats({Format::json})
      .option("--seed", "N", &StepCommand::seed, "Seed of the run (default: 0)")
      .option("--difficulty", "NAME", &StepCommand::difficulty, "Default: the pack's first");
  Definition<ReplayCommand>(program, "replay", "Play a trace again, tell its story, and judge it")
      .pack()
      .operand("TRACE", &ReplayCommand::trace, "The trace, plain or gzip, or - for stdin")
      .option("--html", "FILE", &ReplayCommand::html, "Also write a page on which to watch it")
      .formats({Format::text, Format::json});
}

void define_porting(Program& program, std::vector<std::string> port) {
  Definition<VectorsCommand>(program, "vectors", "Write the conformance vectors, a JSON file for each suite")
      .operand("DIR", &VectorsCommand::folder, "Where to write them");
  using C = ConformCommand;
  Definition<C>(program, "conform", "Test a port against the reference: muster conform -- COMMAND...",
                {.port = std::move(port)})
      .formats({Format::text, Format::json})
      .option("--suite", "NAME", &C::suite, "Test through this suite, and use nothing later (default: opt-in)")
      .option("--runs", "N", &C::runs, "Generated runs after the vectors (default: 1000)")
      .option("--seed", "N", &C::seed, "Seed of the generated runs (default: 1)")
      .option("--pack", "PACK", &C::pack, "Generated hosts play this pack, in place of generated ones")
      .option("--trace", "FILE", &C::trace, "Play only this saved failure, or with --pack this log; - is stdin")
      .root()
      .flag("--no-vectors", &C::no_vectors, "Play only generated runs")
      .option("--timeout", "S", &C::timeout, "Seconds to wait for one reply (default: 10)")
      .option("--witness-dir", "DIR", &C::witness_dir, "Where to save a failing run and its pack (default: out)")
      .flag("--serve", &C::serve, "Be a port: answer requests on stdin with the reference")
      .footer("Suites, in order: random, income, draws, groups, arrival, boss, reports, squads, opt-in.");
}

void define_audit(Program& program) {
  using C = AuditCommand;
  Definition<C>(program, "audit", "Judge a game's own log against the guarantees, and say what it cannot show")
      .pack()
      .operand("TRACE", &C::trace, "The log, plain or gzip, or - for stdin")
      .formats({Format::text, Format::json})
      .option("--tolerance-ms", "N", &C::tolerance_ms,
              "How early or late anything may be, such as a frame (default: 0)")
      .option("--tolerance-mm", "N", &C::tolerance_mm, "How far a position may be off (default: 0)")
      .flag("--events-only", &C::events_only, "Judge only the events, even if the log looks like a whole trace")
      .option("--html", "FILE", &C::html, "Also write a page on which to watch the log")
      .flag("--pace", &C::pace, "Show the log's pace beside that of simulated matches")
      .option("--players", "N", &C::players, "pace: the party of those matches (default: the log's largest)")
      .option("--skill", "F", &C::skill, "pace: their players' skill, as for `sim` (default: 1)")
      .option("--runs", "N", &C::runs, "pace: how many to play (default: 10)")
      .mesh("The level, as OBJ, glTF, GLB or FBX: under the page's map, and for the matches");
}

/// Removes and returns the words after `conform ... --`. CLI11 would parse them as its own lists and subcommands.
std::vector<std::string> take_port(std::vector<std::string>& arguments) {
  const auto dashes = std::ranges::find(arguments, "--");
  if (dashes == arguments.end() || arguments.front() != "conform") return {};
  std::vector<std::string> port(dashes + 1, arguments.end());
  arguments.erase(dashes, arguments.end());
  return port;
}

void define_authoring(Program& program) {
  Definition<CompileCommand>(program, "compile", "Print a pack resolved to integers, as a port loads it")
      .pack()
      .formats({Format::json});
  Definition<BundleCommand>(program, "bundle",
                            "Print a pack with its parts and its base as one file, for a game to load")
      .pack()
      .formats({Format::json});
  Definition<ExportCommand>(program, "export", "Write a pack's enemies or pools as sheets, which a pack can include")
      .pack()
      .option("--enemies", "FILE", &ExportCommand::enemies, "A CSV file with a row for each enemy, or - for stdout")
      .option("--pools", "FILE", &ExportCommand::pools, "A CSV file with a row for each pool entry, or - for stdout");
  Definition<InitCommand>(program, "init", "Write a commented pack to start from")
      .operand("FILE", &InitCommand::file, "Where to write it, or - for stdout (default: pack.json)", false)
      .flag("--force", &InitCommand::force, "Replace the file if it exists");
  Definition<ExplainCommand>(program, "explain", "Give the reason for a finding or a guarantee, and the fix")
      .operand("CODE", &ExplainCommand::code, "Such as dead-entry or hard-cap; without one, all are listed", false)
      .formats({Format::text, Format::json});
  Definition<SchemaCommand>(program, "schema", "Print the JSON Schema of a pack, for editors")
      .flag("--part", &SchemaCommand::part, "That of a file which a pack includes")
      .formats({Format::json});
}

/// Names an unknown command and suggests the nearest. CLI11 would say only that a subcommand is required.
void refuse_unknown_command(const CLI::App& program, const std::string& word) {
  std::vector<std::string_view> known;
  for (const CLI::App* command : program.get_subcommands({})) known.push_back(command->get_name());
  if (!word.starts_with('-') && std::ranges::count(known, word) == 0) refuse_name("command", word, known);
}

Status parse_and_run(std::vector<std::string> arguments, const Console& console) {
  Program program{CLI::App("Muster: an enemy spawn director, and the harness that checks its content packs.", "muster"),
                  console};
  CLI::App& app = program.app;
  app.set_version_flag("--version", "muster " MUSTER_VERSION);
  app.require_subcommand(1);
  app.allow_windows_style_options(false); // a path may begin with a slash
  app.get_formatter()->column_width(32);
  app.footer("Exit status: 0 all is well, 1 an error or a violation, 2 bad usage or input, 3 undecided.");
  define_check(program);
  define_ask(program);
  define_diff(program);
  define_tune(program);
  define_sim(program);
  define_traces(program);
  define_porting(program, take_port(arguments));
  define_audit(program);
  define_authoring(program);

  if (arguments.empty()) {
    console.err << app.help();
    return Status::unusable;
  }
  if (arguments.front() == "__complete") {
    for (const std::string& word : completions(app, std::span(arguments).subspan(1))) console.out << word << '\n';
    return Status::ok;
  }
  refuse_unknown_command(app, arguments.front());
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) {
      const std::string command = arguments.front().starts_with('-') ? "" : arguments.front() + " ";
      throw Unusable(std::string(error.what()) + "; see `muster " + command + "--help`");
    }
    app.exit(error, console.out, console.err); // prints the help or the version
  }
  return program.status;
}

} // namespace

Status run_muster(const std::vector<std::string>& arguments, const Console& plain) {
  platform::delete_drafts_on_signals();
  EscapingStream out(plain.out, plain.colour_out);
  EscapingStream err(plain.err, plain.colour_err);
  Console console{plain.in,           out,       err,      plain.colour_out, plain.colour_err, plain.show_progress,
                  plain.command_line, plain.out, plain.err};
  FileGuard files(console);
  console.files = &files;
  try {
    const Status status = parse_and_run(arguments, console);
    if (!console.out.flush()) throw Unusable("cannot write to stdout");
    return status;
  } catch (const Unusable& problem) {
    print_error(console, problem.what());
    return Status::unusable;
  } catch (const std::exception& fault) {
    // For example, out of memory. Nothing was decided, so the status must not be that of a pass.
    print_unfinished(console, fault);
    return Status::undecided;
  }
}

} // namespace muster::cli
