#include "commands.hpp"

#include "cli/output/file.hpp"
#include "cli/output/shell.hpp"
#include "content/starter.hpp"
#include "content/text.hpp"

#include <filesystem>
#include <ostream>

namespace muster::cli {

Status run(const InitCommand& command, const Console& console) {
  if (command.file == "-") {
    console.out << content::starter_pack();
    return Status::ok;
  }
  const std::string shown = content::printable(command.file);
  std::error_code ignored; // writing will say what is wrong
  const std::filesystem::file_status there = std::filesystem::symlink_status(command.file, ignored);
  if (exists(there) && !is_regular_file(there))
    throw Unusable(shown + " is not an ordinary file; name one to write, or - for stdout");
  if (exists(there) && !command.force) throw Unusable(shown + " exists; name another file, or replace it with --force");

  write_file(console.files->claim("init", command.file, "the pack"), content::starter_pack());
  console.out << "wrote a starter pack to " << shown << "\nnext: muster check " << shell_path(command.file) << '\n';
  return Status::ok;
}

} // namespace muster::cli
