// Writes commands that the reader may paste.
#pragma once

#include <string>

namespace muster::cli {

/// `windows` is for both cmd and PowerShell.
enum class Shell { posix, windows };

#ifdef _WIN32
inline constexpr Shell own_shell = Shell::windows;
#else
inline constexpr Shell own_shell = Shell::posix;
#endif

/// Quotes a word if it needs that.
std::string shell_word(const std::string& word, Shell shell = own_shell);

/// The same for a file, which must not be taken for a flag or a list.
std::string shell_path(const std::string& path);

} // namespace muster::cli
