// Reads `roles`, and defines the four roles that every pack has.
#pragma once

#include "source.hpp"

namespace muster::content::resolve {

const std::vector<Role>& built_in_roles();

Table<RoleId, Role> read_roles(const Source& source);

} // namespace muster::content::resolve
