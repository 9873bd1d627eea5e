#include "commands.hpp"

#include "content/schema.hpp"

#include <ostream>

namespace muster::cli {

Status run(const SchemaCommand& /*command*/, const Console& console) {
  console.out << content::schema_json();
  return Status::ok;
}

} // namespace muster::cli
