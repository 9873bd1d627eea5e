// `templates` and `profiles`.
#pragma once

#include "source.hpp"

namespace muster::content::resolve {

Table<TemplateId, Template> read_templates(const Source& source);

/// Without `limit`, whose default waits for the bosses.
Table<ProfileId, Profile> read_profiles(const Source& source);

} // namespace muster::content::resolve
