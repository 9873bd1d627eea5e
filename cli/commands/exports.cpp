// The commands that write data for other programs: `compile`, `schema` and `vectors`.
#include "commands.hpp"

#include "cli/files.hpp"
#include "cli/load.hpp"
#include "content/compile.hpp"
#include "content/schema.hpp"
#include "content/text.hpp"
#include "properties/conformance/vectors/vectors.hpp"

#include <filesystem>
#include <ostream>

namespace muster::cli {

Status run(const CompileCommand& command, const Console& console) {
  console.out << content::compile_json(load_pack(command.pack, console).pack);
  return Status::ok;
}

Status run(const SchemaCommand& /*command*/, const Console& console) {
  console.out << content::schema_json();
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
