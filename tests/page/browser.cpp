#include "browser.hpp"

#include "tests/cli/muster.hpp"
#include "tests/support/packs.hpp"

#include <fmt/core.h>

#include <unistd.h>

namespace muster::testing {
namespace {

constexpr std::string_view chromium = "timeout 180 chromium --headless --disable-gpu --disable-quic --no-first-run "
                                      "--disable-background-networking --disable-component-update --disable-sync "
                                      "--window-size=1400,900 --user-data-dir=profile --dump-dom";

std::string script(const std::string& code) { return "<script>" + code + "</script>"; }

/// harness.js puts these elements in place of the page.
std::string text_of(const std::string& document, const std::string& tag) {
  const std::size_t start = document.find("<" + tag + ">");
  if (start == std::string::npos) throw std::runtime_error("the checks did not reach their end");
  const std::size_t from = start + tag.size() + 2;
  return document.substr(from, document.find("</" + tag + ">") - from);
}

} // namespace

Visit visit(const std::string& page, const std::string& checks, const std::string& fragment) {
  std::string text = page;
  text.insert(text.rfind("</body>"),
              script(file_text(source_path("tests/page/checks.js"))) + script(checks) + script("finish();"));
  text.insert(text.find("<body>") + 6, script(file_text(source_path("tests/page/harness.js"))));

  const Scratch scratch;
  scratch.write("page.html", text);
  // The sandbox refuses to start as root.
  const std::string command = fmt::format("{} {} \"file://$PWD/page.html\"'{}' >document 2>log", chromium,
                                          geteuid() == 0 ? "--no-sandbox" : "", fragment);
  if (std::system(command.c_str()) != 0) { // NOLINT(bugprone-command-processor)
    throw std::runtime_error("chromium, which `./dev test` installs, did not run: " + file_text("log"));
  }
  const std::string document = file_text("document");
  return {text_of(document, "xmp"), text_of(document, "noembed")};
}

} // namespace muster::testing
