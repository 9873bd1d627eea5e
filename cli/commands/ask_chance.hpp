#pragma once

#include "cli/witnesses.hpp"
#include "commands.hpp"
#include "content/document.hpp"

namespace muster::cli {

Status ask_chance(const content::Document& document, const content::Scope& scope, const AskCommand& command,
                  WitnessFolder& folder, const Flags& flags, const Console& console);

} // namespace muster::cli
