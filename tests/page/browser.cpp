#include "browser.hpp"

#include "tests/cli/muster.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <unistd.h>

namespace muster::testing {
namespace {

/// The command, less the page's address. It prints the document, and exits.
std::string browser_command(Window window) {
  const std::string size = fmt::format("--window-size={},{}", window.width, window.height);
  if (std::getenv("MUSTER_FIREFOX") != nullptr) { // NOLINT(concurrency-mt-unsafe)
    std::filesystem::create_directory("profile");
    std::filesystem::copy_file(source_path("tests/page/firefox_prefs.js"), "profile/user.js");
    // Firefox exits once it has taken a screenshot. harness.js prints the document.
    return R"(HOME="$PWD" timeout 180 "$MUSTER_FIREFOX" --headless --no-remote --profile profile )"
           R"(--screenshot "$PWD/unused.png" )" +
           size;
  }
  // The sandbox refuses to start as root.
  return "timeout 180 chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
         "--disable-component-update --disable-sync --user-data-dir=profile --dump-dom " +
         size + (geteuid() == 0 ? " --no-sandbox" : "");
}

std::string script(const std::string& code) { return "<script>" + code + "</script>"; }

/// harness.js puts these elements in place of the page.
std::string text_of(const std::string& document, const std::string& tag) {
  const std::size_t start = document.find("<" + tag + ">");
  if (start == std::string::npos) throw std::runtime_error("the checks did not reach their end");
  const std::size_t from = start + tag.size() + 2;
  return document.substr(from, document.find("</" + tag + ">") - from);
}

} // namespace

Visit visit(const std::string& page, const std::string& checks, const std::string& fragment, Window window) {
  std::string text = page;
  text.insert(text.rfind("</body>"),
              script(file_text(source_path("tests/page/checks.js"))) + script(checks) + script("finish();"));
  text.insert(text.find("<body>") + 6, script(file_text(source_path("tests/page/harness.js"))));

  const Scratch scratch;
  scratch.write("page.html", text);
  const std::string command =
      fmt::format("{} \"file://$PWD/page.html\"'{}' >document 2>log", browser_command(window), fragment);
  if (std::system(command.c_str()) != 0) { // NOLINT(bugprone-command-processor)
    throw std::runtime_error("the browser did not run (`./dev test` installs chromium): " + file_text("log"));
  }
  const std::string document = file_text("document");
  return {text_of(document, "xmp"), text_of(document, "noembed")};
}

} // namespace muster::testing
