// Finds the records of an FBX file.
#include "fbx.hpp"

#include <algorithm>

namespace muster::stage::fbx {
namespace {

constexpr std::size_t max_nesting = 32; // real files nest five or six deep

class BinaryRecords {
public:
  explicit BinaryRecords(std::string_view bytes) : bytes_(bytes), wide_(stored_at<std::uint32_t>(bytes, 23) >= 7500) {}

  /// Reads records up to the empty one that ends a list.
  void read_list(Record& parent, std::size_t depth) {
    while (true) {
      const std::uint64_t end = offset();
      const std::uint64_t value_count = offset();
      const std::uint64_t value_bytes = offset();
      const std::string_view name = take(stored_at<std::uint8_t>(take(1), 0));
      if (end == 0) return;
      need_bytes(bytes_, end);
      Record& record = parent.children.emplace_back(Record{name, values_in(take(value_bytes), value_count), {}});
      if (at_ < end && depth < max_nesting) read_list(record, depth + 1);
      if (at_ != end || name.empty()) damaged();
    }
  }

private:
  [[noreturn]] void damaged() const { refuse(fmt::format("the file is damaged before byte {}", at_)); }

  std::string_view take(std::uint64_t size) {
    need_bytes(bytes_, size);
    need_bytes(bytes_, at_ + size);
    const std::string_view taken = bytes_.substr(at_, size);
    at_ += taken.size();
    return taken;
  }

  std::uint64_t offset() { return wide_ ? stored_at<std::uint64_t>(take(8), 0) : stored_at<std::uint32_t>(take(4), 0); }

  [[nodiscard]] std::vector<Value> values_in(std::string_view rest, std::uint64_t count) const {
    std::vector<Value> values;
    while (values.size() < count) {
      if (rest.empty()) damaged();
      const char type = rest.front();
      rest.remove_prefix(1);
      const std::size_t size = size_of(type, rest);
      if (size > rest.size()) damaged();
      values.push_back({type, rest.substr(0, size).substr(type == quoted ? 4 : 0)});
      rest.remove_prefix(size);
    }
    return values;
  }

  [[nodiscard]] std::size_t size_of(char type, std::string_view rest) const {
    const auto with_length_at = [&](std::size_t at) {
      if (rest.size() < at + 4) damaged();
      return at + 4 + stored_at<std::uint32_t>(rest, at);
    };
    const auto is_one_of = [&](std::string_view types) { return types.find(type) != std::string_view::npos; };
    if (is_one_of("CB")) return 1;
    if (is_one_of("Y")) return 2;
    if (is_one_of("IF")) return 4;
    if (is_one_of("LD")) return 8;
    if (is_one_of("SR")) return with_length_at(0);
    if (is_one_of("bcifld")) return with_length_at(8); // an array: its count, its encoding, then its length
    damaged();
  }

  std::string_view bytes_;
  bool wide_;
  std::size_t at_ = 27;
};

class TextRecords {
public:
  explicit TextRecords(std::string_view text) : text_(text) {}

  /// Reads records up to the closing brace, or at depth 0 up to the file's end.
  void read_list(Record& parent, std::size_t depth) {
    while (skip_gaps()) {
      if (text_[at_] == '}' && depth > 0) {
        ++at_;
        return;
      }
      if (text_[at_] == '{' && depth < max_nesting && !parent.children.empty()) {
        ++at_;
        read_list(parent.children.back(), depth + 1);
      } else {
        read_word(parent);
      }
    }
    if (depth > 0) refuse("the file is cut short: a `{` is not closed");
  }

private:
  /// Returns whether any text is left.
  bool skip_gaps() {
    while ((at_ = text_.find_first_not_of(" \t\r\n\f,", at_)) < text_.size() && text_[at_] == ';') {
      at_ = text_.find_first_of("\r\n\f", at_);
    }
    return at_ < text_.size();
  }

  void read_word(Record& parent) {
    const bool in_quotes = text_[at_] == '"';
    const std::size_t start = in_quotes ? at_ + 1 : at_;
    const std::size_t end = text_.find_first_of(in_quotes ? "\"" : " \t\r\n\f,;:{}\"", start);
    if (end == std::string_view::npos) refuse("the file is cut short: it ends within a word");
    const std::string_view word = text_.substr(start, end - start);
    const bool is_name = text_[end] == ':';
    if ((word.empty() && !in_quotes) || (!is_name && parent.children.empty())) {
      const std::string_view before = text_.substr(0, start);
      refuse(fmt::format("line {}: the file is not valid FBX", std::ranges::count(before, '\n') + 1));
    }
    at_ = in_quotes || is_name ? end + 1 : end;
    if (is_name) {
      parent.children.push_back({word, {}, {}});
    } else {
      parent.children.back().values.push_back({in_quotes ? quoted : unquoted, word});
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

} // namespace

Record outline(std::string_view bytes) {
  Record file;
  if (bytes.starts_with(binary_fbx)) {
    BinaryRecords(bytes).read_list(file, 0);
  } else {
    TextRecords(bytes).read_list(file, 0);
  }
  return file;
}

} // namespace muster::stage::fbx
