// Turns the bytes of a pack or a trace into lines of UTF-8. RapidJSON recognises the encoding and decodes it.
#pragma once

#include <memory>
#include <streambuf>
#include <string>

namespace muster::content {

enum class Encoding { utf8, utf16, utf32 };

/// Reads UTF-8, UTF-16 and UTF-32, with or without a byte order mark, and lines that end in LF, CRLF or CR.
class LineDecoder {
public:
  enum class End {
    line_break,
    file,
    half_a_unit, ///< the file ends inside a 16-bit unit, which is left out of the text
    too_long,    ///< the line goes on, and the rest of it has not been read
  };

  /// What cannot be decoded comes out as bytes that are not valid UTF-8, for the caller to report.
  struct Line {
    std::string text;
    End end = End::file;
  };

  /// Waits for the first four bytes, which show the encoding.
  explicit LineDecoder(std::streambuf& bytes);
  ~LineDecoder();

  [[nodiscard]] Encoding encoding() const;

  /// Reads nothing past the line's end, so that a program on a pipe can be answered at once. `longest` is in bytes for
  /// UTF-8, and otherwise in characters. At the end of the file, every line is empty and ends in `End::file`.
  Line next(std::size_t longest);

private:
  class ByteStream;
  struct Input;

  std::unique_ptr<Input> input_;
  bool at_line_break_ = false;
};

} // namespace muster::content
