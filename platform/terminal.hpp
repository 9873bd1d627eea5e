// The standard streams.
#pragma once

namespace muster::platform {

/// Has them carry bytes unchanged, and has a console read those as UTF-8 with escape codes.
void prepare_streams();

/// Whether stream 1 or 2 goes to a terminal that understands escape codes.
bool is_terminal(int stream);

} // namespace muster::platform
