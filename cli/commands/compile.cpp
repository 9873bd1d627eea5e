#include "commands.hpp"

#include "cli/load.hpp"
#include "content/compile.hpp"

#include <ostream>

namespace muster::cli {

Status run(const CompileCommand& command, const Console& console) {
  console.out << content::compile_json(load_pack(command.pack, console).pack);
  return Status::ok;
}

} // namespace muster::cli
