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
  for (const std::string_view name : names(Suite{})) {
    const std::string path = std::filesystem::path(command.folder) / (std::string(name) + ".json");
    write_file(path, conformance::vector_file(*from_name<Suite>(name)));
    console.out << content::printable(path) << '\n';
  }
  return Status::ok;
}

} // namespace muster::cli
