// The subcommands, each with its arguments as they were typed. Any of them may throw `Unusable`.
#pragma once

#include "cli/console.hpp"

#include <optional>
#include <string>
#include <vector>

namespace muster::cli {

using OptionValue = std::optional<std::string>;

struct CheckCommand {
  std::vector<std::string> paths;
  Format format = Format::text;
  bool strict = false;
  bool coverage = false;
  bool watch = false;
  std::vector<std::string> excludes;
  OptionValue root, seed, runs, jobs, shard, witness_dir, smt2_dir;
};

struct AskCommand {
  std::string pack;
  std::string question;
  std::vector<std::string> labels;
  Format format = Format::text;
  bool after_boss = false;
  bool onward = false;
  std::vector<std::string> meters; ///< each NAME=VALUE
  OptionValue root, of, over, window, count, since, at, groups, time_limit;
  OptionValue profile, stage, stage_number, players, difficulty, witness_dir;
  OptionValue measure, at_least, at_most, minutes, stage_time, skill, runs, seed, jobs, trace, html;
};

struct TuneCommand {
  std::string pack;
  Format format = Format::text;
  std::vector<std::string> vary;
  bool write = false;
  bool strict = false;
  OptionValue root, seed, jobs, time_limit;
};

struct StepCommand {
  std::string pack;
  OptionValue root, seed, difficulty;
};

struct ReplayCommand {
  std::string pack;
  std::string trace;
  Format format = Format::text;
  OptionValue root, html;
};

struct SimCommand {
  std::string pack;
  Format format = Format::text;
  OptionValue root, runs, seed, jobs, trace, html, witness_dir;
  OptionValue players, minutes, difficulty, stage, stage_number, stage_time;
  OptionValue mesh, scale, crop;
  bool unity = false;
  bool flip = false;
  bool confirm_routes = false;
  OptionValue skill, split, roam, respawn, force;
  std::vector<std::string> meters, orders, stances;
};

struct CompileCommand {
  std::string pack;
  OptionValue root;
};

struct BundleCommand {
  std::string pack;
  OptionValue root;
};

struct ExportCommand {
  std::string pack;
  OptionValue root, enemies, pools;
};

struct VectorsCommand {
  std::string folder;
};

struct ConformCommand {
  std::vector<std::string> port; ///< the words after `--`
  Format format = Format::text;
  bool serve = false;
  bool no_vectors = false;
  OptionValue suite, runs, seed, timeout, pack, trace, root, witness_dir;
};

struct AuditCommand {
  std::string pack;
  std::string trace;
  Format format = Format::text;
  bool events_only = false;
  bool pace = false;
  OptionValue root, tolerance_ms, tolerance_mm, html;
  OptionValue players, skill, runs, mesh, scale, crop;
  bool unity = false;
  bool flip = false;
};

struct DiffCommand {
  std::vector<std::string> paths; ///< OLD and NEW, or with `git` any packs and folders
  std::vector<std::string> excludes;
  Format format = Format::text;
  bool strict = false;
  OptionValue git, root, window, limit, time_limit, seed, runs, jobs, minutes, matches, html;
};

struct ExplainCommand {
  std::string code; ///< empty: list them all
  Format format = Format::text;
};

struct InitCommand {
  std::string file = "pack.json";
  bool force = false;
};

struct SchemaCommand {
  bool part = false;
};

Status run(const CheckCommand& command, const Console& console);
Status run(const AskCommand& command, const Console& console);
Status run(const TuneCommand& command, const Console& console);
Status run(const StepCommand& command, const Console& console);
Status run(const ReplayCommand& command, const Console& console);
Status run(const SimCommand& command, const Console& console);
Status run(const CompileCommand& command, const Console& console);
Status run(const BundleCommand& command, const Console& console);
Status run(const ExportCommand& command, const Console& console);
Status run(const VectorsCommand& command, const Console& console);
Status run(const ConformCommand& command, const Console& console);
Status run(const AuditCommand& command, const Console& console);
Status run(const DiffCommand& command, const Console& console);
Status run(const ExplainCommand& command, const Console& console);
Status run(const InitCommand& command, const Console& console);
Status run(const SchemaCommand& command, const Console& console);

} // namespace muster::cli
