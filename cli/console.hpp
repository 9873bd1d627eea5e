// Where a command reads and writes, and how it ends.
#pragma once

#include "content/ink.hpp"
#include "rules/names.hpp"

#include <iosfwd>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace muster::cli {

class FileGuard;

/// Results go to `out`; progress, warnings and errors go to `err`. Within a command, both are `EscapingStream`s.
struct Console {
  std::istream& in;
  std::ostream& out;
  std::ostream& err;
  bool colour_out = false;
  bool colour_err = false;
  bool show_progress = false;
  std::vector<std::string> command_line{}; ///< that would start this program again

  // These escape nothing. They are for Muster's own control codes and CI commands, and for data that keeps its bytes.
  std::ostream& raw_out = out;
  std::ostream& raw_err = err;

  FileGuard* files = nullptr; ///< set within a command
};

enum class Status { ok = 0, failed = 1, unusable = 2, undecided = 3 };

/// The more serious of two statuses: unusable, then failed, then undecided, then ok.
Status worse(Status a, Status b);

/// Bad usage, or a file that cannot be read or written. The command ends with `Status::unusable`.
struct Unusable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Format { text, json, sarif, junit, github, markdown };

constexpr auto names(Format) { return words("text", "json", "sarif", "junit", "github", "markdown"); }

using content::Ink;
using content::paint;

/// These escape the message.
void print_error(const Console& console, std::string_view message);
void print_unfinished(const Console& console, const std::exception& fault);
void print_warning(const Console& console, std::string_view message);

/// "error[ID]" or "waived[ID]", for a broken guarantee.
std::string fault_head(std::string_view id, bool waived, bool colour);
std::string pass_or_fail(bool passed, bool colour);

/// "1 pack", "2 packs".
std::string counted(long long count, std::string_view noun);

/// One line on a terminal that is rewritten as work goes on, and wiped at the end.
class ProgressLine {
public:
  explicit ProgressLine(const Console& console) : console_(console) {}
  ~ProgressLine() { show(""); }
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  void show(std::string_view text);

private:
  const Console& console_;
  bool is_shown_ = false;
};

} // namespace muster::cli
