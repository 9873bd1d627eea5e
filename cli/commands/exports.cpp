// The commands that write data for other programs: `compile`, `bundle`, `export`, `schema` and `vectors`.
#include "commands.hpp"

#include "cli/files.hpp"
#include "cli/load.hpp"
#include "content/compile.hpp"
#include "content/schema.hpp"
#include "content/text.hpp"
#include "parts/bundle.hpp"
#include "parts/sheet/write.hpp"
#include "properties/conformance/vectors/vectors.hpp"

#include <filesystem>
#include <ostream>

namespace muster::cli {

Status run(const CompileCommand& command, const Console& console) {
  console.out << content::compile_json(load_pack(command.pack, command.root, console).pack);
  return Status::ok;
}

Status run(const BundleCommand& command, const Console& console) {
  const parts::PackFiles pack = open_pack(command.pack, command.root);
  load_reading(pack, console);
  console.out << parts::bundle(*parts::join_files(pack).root);
  return Status::ok;
}

Status run(const ExportCommand& command, const Console& console) {
  if (!command.enemies && !command.pools)
    throw Unusable("name what to write: --enemies FILE.csv, --pools FILE.csv or both");
  for (const OptionValue& path : {command.enemies, command.pools}) {
    if (path && std::filesystem::path(*path).has_extension() && parts::type_of(*path) != parts::FileType::sheet)
      throw Unusable(fmt::format("a sheet is written as .csv or .tsv, and not as {}", content::ticked(*path)));
  }
  const parts::PackFiles pack = open_pack(command.pack, command.root);
  const content::FileNames files = load_reading(pack, console).document->locations.files();
  protect("--enemies", command.enemies, files);
  protect("--pools", command.pools, files, {{"the sheet of enemies", command.enemies}});
  const parts::Joined joined = parts::join_files(pack);
  const auto write = [&](const OptionValue& path, parts::sheet::Holds holds) {
    if (!path) return;
    const std::string text = sheet_of(*joined.root, holds, content::lower_case(*path).ends_with(".tsv") ? '\t' : ',');
    if (*path == "-") {
      console.out << text;
      return;
    }
    AtomicFile file(*path, Existing::write_through);
    file.write(text);
    file.finish();
    console.err << "wrote " << content::printable(*path) << '\n';
  };
  write(command.enemies, parts::sheet::Holds::enemies);
  write(command.pools, parts::sheet::Holds::pools);
  return Status::ok;
}

Status run(const SchemaCommand& command, const Console& console) {
  console.out << (command.part ? content::part_schema_json() : content::schema_json());
  return Status::ok;
}

Status run(const VectorsCommand& command, const Console& console) {
  using conformance::Suite;
  const auto write = [&](const std::filesystem::path& folder, auto part) {
    const std::string path = folder / (std::string(name_of(part)) + ".json");
    write_file(path, conformance::vector_file(part));
    console.out << content::printable(path) << '\n';
  };
  for (const std::string_view name : names(Suite{})) write(command.folder, *from_name<Suite>(name));
  // They have a folder of their own, so that a port without them can run every file beside it.
  for (const Addition addition : all_additions()) write(std::filesystem::path(command.folder) / "additions", addition);
  return Status::ok;
}

} // namespace muster::cli
