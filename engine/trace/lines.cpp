#include "lines.hpp"

#include "bad_line.hpp"
#include "content/utf8.hpp"

namespace muster::engine {

std::optional<std::string> LineReader::next() {
  using End = content::LineDecoder::End;
  constexpr std::size_t longest_line = std::size_t{32} << 20U;
  if (!decoder_) decoder_.emplace(bytes_);
  while (true) {
    ++number_;
    const auto [text, end] = decoder_->next(longest_line);
    if (decoder_->encoding() == content::Encoding::utf32) throw BadLine("the file is UTF-32, or is not text");
    if (end == End::too_long) throw BadLine("the line is longer than 32 MiB");
    if (end == End::half_a_unit) throw CutLine("the file is UTF-16, and ends in the middle of a character");
    if (end == End::file && text.empty()) return std::nullopt;
    // Logs that were joined end to end have a byte order mark at the start of each.
    const std::string_view line = content::without_byte_order_marks(text);
    if (line.find_first_not_of(" \t") != std::string_view::npos) return std::string(line);
  }
}

} // namespace muster::engine
