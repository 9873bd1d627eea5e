#include "line_decoder.hpp"

#include <rapidjson/encodedstream.h>

#include <array>
#include <utility>

namespace muster::content {

/// A `std::streambuf` as the byte stream that RapidJSON asks for. Past the end it gives zeros, and counts them.
class LineDecoder::ByteStream {
public:
  using Ch = char;

  explicit ByteStream(std::streambuf& bytes)
      : bytes_(bytes), first_count_(static_cast<std::size_t>(bytes.sgetn(first_.data(), 4))) {
    // RapidJSON looks at four bytes or none, so a shorter file is padded with its last two bytes.
    for (std::size_t at = first_count_; at >= 2 && at < first_.size(); ++at) first_[at] = first_[at - 2];
  }

  [[nodiscard]] const char* Peek4() const { return first_.data(); }

  char Take() {
    if (taken_ < first_count_) return first_[taken_++];
    const int byte = past_end_ > 0 ? end_of_file : bytes_.sbumpc();
    if (byte != end_of_file) return static_cast<char>(byte);
    ++past_end_;
    return '\0';
  }

  [[nodiscard]] std::size_t past_end() const { return past_end_; }

private:
  static constexpr int end_of_file = std::streambuf::traits_type::eof();

  std::streambuf& bytes_;
  std::array<char, 4> first_{' ', ' ', ' ', ' '};
  std::size_t first_count_;
  std::size_t taken_ = 0;
  std::size_t past_end_ = 0;
};

namespace {

struct TextSink {
  using Ch = char;

  std::string& text;

  void Put(char byte) { text += byte; }
};

} // namespace

/// `units` always holds one unit that it has read ahead. It has run out once that unit comes from past the end.
struct LineDecoder::Input {
  explicit Input(std::streambuf& from) : bytes(from), units(bytes) {}

  ByteStream bytes;
  rapidjson::AutoUTFInputStream<unsigned, ByteStream> units;
  bool end_is_reported = false;
};

LineDecoder::LineDecoder(std::streambuf& bytes) : input_(std::make_unique<Input>(bytes)) {}

LineDecoder::~LineDecoder() = default;

Encoding LineDecoder::encoding() const {
  const rapidjson::UTFType type = input_->units.GetType();
  if (type == rapidjson::kUTF8) return Encoding::utf8;
  return type == rapidjson::kUTF16LE || type == rapidjson::kUTF16BE ? Encoding::utf16 : Encoding::utf32;
}

LineDecoder::Line LineDecoder::next(std::size_t longest) {
  auto& [bytes, units, end_is_reported] = *input_;
  // Taking a unit reads the next one, so the last line's break was left until now.
  if (std::exchange(at_line_break_, false) && units.Take() == '\r' && units.Peek() == '\n') units.Take();

  Line line;
  TextSink sink{line.text};
  const bool is_utf8 = encoding() == Encoding::utf8;
  for (std::size_t length = 0; bytes.past_end() == 0; ++length) {
    at_line_break_ = units.Peek() == '\n' || units.Peek() == '\r';
    if (at_line_break_ || length == longest) {
      line.end = at_line_break_ ? End::line_break : End::too_long;
      return line;
    }
    if (is_utf8) {
      line.text += static_cast<char>(units.Take()); // bad bytes stay as they are, so that an error can name them
    } else if (!rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>::Transcode(units, sink)) {
      line.text += '\xFF';
    }
  }
  if (!is_utf8 && bytes.past_end() % 2 != 0 && !std::exchange(end_is_reported, true)) line.end = End::half_a_unit;
  return line;
}

} // namespace muster::content
