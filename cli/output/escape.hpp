// Keeps text from controlling the terminal or the CI runner that it is printed to.
#pragma once

#include <ostream>
#include <string>
#include <string_view>

namespace muster::cli {

/// `content::printable` for whole lines. Line ends and tabs stay, and so do Muster's own colours if `colour`. No line
/// begins with the `::` of a GitHub command.
std::string printable_lines(std::string_view text, bool colour);

/// The same JSON value, with `\u` escapes for all that `printable_lines` would change.
std::string printable_json(std::string_view json);

/// Passes on `printable_lines` of all that it is given, a line at a time. Commands print only through these, so text
/// that was not escaped where it was quoted can at worst begin a new line.
class EscapingStream : private std::streambuf, public std::ostream {
public:
  EscapingStream(std::ostream& target, bool colour) : std::ostream(this), target_(target), colour_(colour) {}
  ~EscapingStream() override { pass_on(held_.size()); }
  EscapingStream(const EscapingStream&) = delete;
  EscapingStream& operator=(const EscapingStream&) = delete;

private:
  std::streamsize xsputn(const char* text, std::streamsize size) override;
  int overflow(int byte) override;
  int sync() override;
  bool pass_on(std::size_t size);

  std::ostream& target_;
  bool colour_;
  std::string held_; ///< the line that is not yet ended
};

} // namespace muster::cli
