#include "shell.hpp"

#include "content/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::cli {
namespace {

bool is_plain_in_shell(char c) {
  return (c & 0x80) != 0 || std::isalnum(c) != 0 || std::string_view("/._-").find(c) != std::string_view::npos;
}

std::string posix_word(const std::string& word) {
  if (content::printable(word) != word) {
    // No quoting can show such a word safely, so the shell is made to print it.
    std::string codes;
    for (const char c : word)
      codes += (c & 0x80) == 0 && c != '-' && is_plain_in_shell(c)
                   ? std::string(1, c)
                   : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    return "\"$(printf '" + codes + "')\"";
  }
  if (!word.empty() && std::ranges::all_of(word, is_plain_in_shell)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

/// PowerShell expands `$` and a backtick even in double quotes. A word with one is quoted for it, and so not for cmd.
std::string windows_word(const std::string& word) {
  const auto is_plain = [](char c) { return (c & 0x80) == 0 && (is_plain_in_shell(c) || c == '\\' || c == ':'); };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  const char quote = word.find_first_of("$`") == std::string::npos ? '"' : '\'';
  std::string quoted(1, quote);
  for (const char c : word) quoted.append(c == quote ? 2 : 1, c);
  // A program takes a backslash before the closing quote for an escape, unless it is doubled.
  if (quote == '"') quoted.append(quoted.size() - 1 - quoted.find_last_not_of('\\'), '\\');
  return quoted + quote;
}

} // namespace

std::string shell_word(const std::string& word, Shell shell) {
  return shell == Shell::posix ? posix_word(word) : windows_word(word);
}

std::string shell_path(const std::string& path) {
  return shell_word(path.find_first_of("-+[") == 0 ? "./" + path : path);
}

} // namespace muster::cli
