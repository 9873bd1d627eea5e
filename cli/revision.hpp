// Reads packs as they were at a revision of a Git repository.
#pragma once

#include "folders.hpp"

#include <map>

namespace muster::cli {

/// The packs that the search would have found, by the paths that they would have now. Their files are named as
/// `REVISION:PATH`. It changes nothing in the repository. Throws `Unusable`, also for an operand that is neither on
/// disk nor in the revision.
std::map<std::string, parts::PackFiles> packs_at_revision(const std::string& revision, const Search& search);

} // namespace muster::cli
