// The commands that write data for other programs: `compile`, `bundle`, `export`, `schema` and `vectors`.
#include "commands.hpp"

#include "cli/files.hpp"
#include "cli/load.hpp"
#include "cli/output/escape.hpp"
#include "cli/output/file.hpp"
#include "content/compile.hpp"
#include "content/schema.hpp"
#include "content/text.hpp"
#include "content/utf8.hpp"
#include "parts/bundle.hpp"
#include "parts/sheet/write.hpp"
#include "properties/conformance/vectors/vectors.hpp"

#include <fmt/format.h>

#include <deque>
#include <filesystem>
#include <ostream>
#include <variant>

namespace muster::cli {

Status run(const CompileCommand& command, const Console& console) {
  console.out << printable_json(content::compile_json(load_pack(command.pack, command.root, console).pack));
  return Status::ok;
}

Status run(const BundleCommand& command, const Console& console) {
  const parts::PackFiles pack = open_pack(command.pack, command.root);
  load_reading(pack, console);
  console.out << printable_json(parts::bundle(*parts::join_files(pack).root));
  return Status::ok;
}

Status run(const ExportCommand& command, const Console& console) {
  if (!command.enemies && !command.pools)
    throw Unusable("name what to write: --enemies FILE.csv, --pools FILE.csv or both");
  for (const OptionValue& path : {command.enemies, command.pools}) {
    if (path && std::filesystem::path(*path).has_extension() && parts::type_of(*path) != parts::FileType::sheet)
      throw Unusable(fmt::format("a sheet is written as .csv or .tsv, and not as {}", content::ticked(*path)));
  }
  if (command.enemies == "-" && command.pools == "-") throw Unusable("only one of the sheets can go to stdout");
  const parts::PackFiles pack = open_pack(command.pack, command.root);
  load_reading(pack, console);
  const parts::Joined joined = parts::join_files(pack);
  std::vector<std::pair<Target, std::string>> sheets;
  const auto add = [&](const char* flag, const OptionValue& path, const char* what, parts::sheet::Holds holds) {
    if (!path) return;
    const Target target = *path == "-" ? console.files->standard_output() : console.files->claim(flag, *path, what);
    const std::string text = sheet_of(*joined.root, holds, content::lower_case(*path).ends_with(".tsv") ? '\t' : ',');
    // A name that is not printable is written as JSON in its cell, so it may have JSON's escapes.
    const std::string_view rows = content::without_byte_order_marks(text);
    const std::string mark = target.stream == &console.out ? "" : text.substr(0, text.size() - rows.size());
    sheets.emplace_back(target, mark + printable_json(rows));
  };
  add("--enemies", command.enemies, "the sheet of enemies", parts::sheet::Holds::enemies);
  add("--pools", command.pools, "the sheet of pools", parts::sheet::Holds::pools);
  std::deque<OutputFile> files; // neither is finished until both are written
  for (const auto& [target, text] : sheets) files.emplace_back(target).write(text);
  for (OutputFile& file : files) file.finish();
  for (const auto& [target, text] : sheets) {
    if (target.stream == nullptr) console.err << "wrote " << content::printable(target.name) << '\n';
  }
  return Status::ok;
}

Status run(const SchemaCommand& command, const Console& console) {
  console.out << (command.part ? content::part_schema_json() : content::schema_json());
  return Status::ok;
}

Status run(const VectorsCommand& command, const Console& console) {
  using conformance::Suite;
  std::vector<std::pair<Target, std::variant<Suite, Addition>>> files;
  const auto add = [&](const std::string& folder, auto part) {
    const std::string path = path_in(folder, std::string(name_of(part)) + ".json");
    files.emplace_back(console.files->vet("`vectors`", path, {R"({"vectors": 1, "rules": )"}), part);
  };
  for (const std::string_view name : names(Suite{})) add(command.folder, *from_name<Suite>(name));
  // They have a folder of their own, so that a port without them can run every file beside it.
  for (const Addition addition : all_additions()) add(path_in(command.folder, "additions"), addition);
  for (const auto& [target, part] : files) {
    write_file(target, std::visit([](auto one) { return conformance::vector_file(one); }, part));
    console.out << content::printable(target.name) << '\n';
  }
  return Status::ok;
}

} // namespace muster::cli
