// Decides which files a command may write. Every output is opened from a `Target`, and the guard gives those out.
#pragma once

#include "parts/files.hpp"
#include "platform/files.hpp"

#include <iosfwd>
#include <map>
#include <mutex>
#include <string>

namespace muster::cli {

struct Console;

/// Where an output goes.
struct Target {
  std::string name;               ///< as the user is shown it
  std::filesystem::path file{};   ///< the plain file to make or replace, past all links; empty for a pipe or a device
  std::ostream* stream = nullptr; ///< stdout or stderr, if the name stands for one
};

/// How every file of some kind that Muster has ever written begins.
struct Signature {
  std::string_view start;
  std::string_view within{}; ///< in its first lines
};

inline constexpr Signature trace_signature{R"({"trace":1,"rules":)", R"(,"pack_hash":")"};

/// The first bytes of a file. They hold a trace's whole header.
std::string head_of(const std::string& path);

/// One for each run of a command. It is safe to use from several threads.
class FileGuard {
public:
  /// The console must outlive this object.
  explicit FileGuard(const Console& console) : console_(console) {}

  /// Notes an input. `what` names it in a refusal, as in "the mesh".
  void protect(const std::filesystem::path& path, std::string_view what);
  void protect(const parts::PackFiles& pack);
  void protect_stdin(std::string_view what);

  /// A file that the user named with `flag`, to hold `what`. It may replace any file but an input, a read-only file and
  /// another output. Throws `Unusable` if it may not.
  Target claim(std::string_view flag, const std::string& path, std::string_view what);
  std::optional<Target> claim_if(std::string_view flag, const std::optional<std::string>& path, std::string_view what) {
    return path ? std::optional(claim(flag, *path, what)) : std::nullopt;
  }

  /// Refuses what `claim` would, and claims nothing.
  Target vet(std::string_view flag, const std::string& path) const;

  /// A file whose name Muster chose, in a folder that the user named with `flag`. It may also replace only a file with
  /// the signature.
  Target vet(std::string_view flag, const std::string& path, Signature signature) const;

  /// What such a file would overwrite and may not, as in "the pack"; empty if nothing.
  std::string obstacle(const std::string& path, Signature signature) const;

  /// Stdout, for data that must keep its bytes. On a terminal it is escaped even so.
  [[nodiscard]] Target standard_output() const;

private:
  struct Use {
    std::string what;
    std::string claim{}; ///< for an output, its flag and path, so that claiming it again is no clash
  };

  std::string clash(const std::filesystem::path& file, const std::string& claim) const;

  const Console& console_;
  mutable std::mutex mutex_;
  std::map<platform::FileId, Use> existing_;
  std::map<std::filesystem::path, Use> to_come_;
};

} // namespace muster::cli
