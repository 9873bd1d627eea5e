// Runs the muster command inside the test's own process.
#pragma once

#include "cli/arguments.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace muster::testing {

struct Ran {
  int status = 0;
  std::string out;
  std::string err;
};

inline Ran muster(const std::vector<std::string>& arguments, const std::string& stdin_text = "",
                  bool terminal = false) {
  std::istringstream in(stdin_text);
  std::ostringstream out;
  std::ostringstream err;
  const cli::Status status = cli::run_muster(arguments, {in, out, err, terminal, terminal, terminal});
  return {static_cast<int>(status), out.str(), err.str()};
}

/// A new, empty folder, which is the working directory for the lifetime of this object.
class Scratch {
public:
  Scratch() {
    std::string pattern = std::filesystem::temp_directory_path() / "muster-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a scratch folder");
    folder_ = pattern;
    std::filesystem::current_path(folder_);
  }

  ~Scratch() {
    std::error_code ignored;
    std::filesystem::current_path(before_, ignored);
    std::filesystem::remove_all(folder_, ignored);
  }

  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  /// Gives `name` back, for use on a command line.
  std::string write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << text;
    return name;
  }

private:
  std::filesystem::path before_ = std::filesystem::current_path();
  std::filesystem::path folder_;
};

} // namespace muster::testing
