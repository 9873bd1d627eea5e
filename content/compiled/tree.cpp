#include "tree.hpp"

#include "content/capacity.hpp"
#include "load.hpp"

#include <algorithm>
#include <charconv>

namespace muster::content::compiled {
namespace {

class TreeParser {
public:
  explicit TreeParser(std::string_view json) : all_(json), rest_(json) {}

  Node whole() {
    take("\xEF\xBB\xBF");
    Node root = value("", 0);
    skip_space();
    if (!rest_.empty()) refuse();
    return root;
  }

private:
  Node value(std::string key, std::size_t depth) {
    if (depth > capacity::nesting) refuse();
    Node node{.key = std::move(key)};
    if (take("{")) {
      node.type = Node::Type::object;
      items("}", [&] { node.children.push_back(value(member_key(), depth + 1)); });
    } else if (take("[")) {
      node.type = Node::Type::list;
      items("]", [&] { node.children.push_back(value(node.key, depth + 1)); });
    } else if (rest_.starts_with('"')) {
      node.type = Node::Type::text;
      node.text = text();
    } else if (const bool truth = take("true"); truth || take("false")) {
      node.type = Node::Type::flag;
      node.number = truth ? 1 : 0;
    } else if (!take("null")) {
      node.type = Node::Type::number;
      node.number = digits(rest_.size(), 10);
    }
    return node;
  }

  template <class Item> void items(std::string_view close, const Item& item) {
    if (take(close)) return;
    do item();
    while (take(","));
    if (!take(close)) refuse();
  }

  std::string member_key() {
    std::string key = text();
    if (!take(":")) refuse();
    return key;
  }

  std::string text() {
    if (!take("\"")) refuse();
    std::string read;
    for (char byte = next(); byte != '"'; byte = next()) read += byte == '\\' ? escaped() : byte;
    return read;
  }

  char escaped() {
    const char byte = next();
    if (byte == '"' || byte == '\\') return byte;
    const Int code = byte == 'u' ? digits(4, 16) : -1;
    if (code < 0 || code > 0x7F) refuse();
    return static_cast<char>(code);
  }

  Int digits(std::size_t most, int base) {
    Int number = 0;
    const char* start = rest_.data();
    const auto [end, error] = std::from_chars(start, start + std::min(most, rest_.size()), number, base);
    if (error != std::errc{}) refuse();
    rest_.remove_prefix(static_cast<std::size_t>(end - start));
    return number;
  }

  char next() {
    if (rest_.empty()) refuse();
    const char byte = rest_.front();
    rest_.remove_prefix(1);
    return byte;
  }

  void skip_space() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size())); }

  bool take(std::string_view word) {
    skip_space();
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  [[noreturn]] void refuse() const {
    if (all_.starts_with("\xFF\xFE") || all_.starts_with("\xFE\xFF")) {
      throw BadCompiledPack("the compiled pack is UTF-16, as PowerShell's `>` writes it; save it as UTF-8");
    }
    const auto line = 1 + std::ranges::count(all_.substr(0, all_.size() - rest_.size()), '\n');
    throw BadCompiledPack(std::string("this is not what `muster compile` prints: it ") +
                          (rest_.empty() ? "ends too soon" : "cannot be read") + ", at line " + std::to_string(line));
  }

  std::string_view all_;
  std::string_view rest_;
};

} // namespace

const Node& Node::as(Type wanted) const {
  if (type != wanted) throw BadCompiledPack("the compiled pack is damaged: `" + key + "` has the wrong type");
  return *this;
}

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Node::key);
  return type == Type::object && found != children.end() ? &*found : nullptr;
}

const Node& Node::operator[](std::string_view name) const {
  if (const Node* member = as(Type::object).find(name)) return *member;
  throw BadCompiledPack("the compiled pack is damaged: `" + std::string(name) + "` is missing");
}

Node parse_tree(std::string_view json) { return TreeParser(json).whole(); }

} // namespace muster::content::compiled
