// What a witness's header says that it shows, and how far a replay bears that out.
#pragma once

#include "cli/console.hpp"
#include "cli/formats/json.hpp"
#include "content/document.hpp"
#include "engine/page/about.hpp"
#include "engine/trace/read.hpp"

namespace muster::cli {

struct Shown {
  engine::Shows shows;
  std::string outdated;    ///< why it is only history, as in "the pack has changed"; empty while it is current
  std::optional<Int> line; ///< the moment's line in the file, once the replay has reached it
};

/// Absent if the header has no `shows`, or a malformed one, which is a warning.
std::optional<Shown> shown_by(const std::string& header_text, const engine::Header& header,
                              const content::Reading& reading, const Console& console);

/// Whether it is an error or a warning, whether or not it is current.
bool is_complaint(const Shown& shown);

/// Whether it is an error, and current.
bool fails(const Shown& shown);

/// As in "error[expectation]".
std::string shown_head(const Shown& shown, bool colour);

std::string shown_text(const Shown& shown, bool colour);
Json shown_json(const Shown& shown);
page::Mark shown_mark(const Shown& shown);

} // namespace muster::cli
