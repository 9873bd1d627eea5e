// The compressed bytes are inflated a stretch at a time. A stretch stops where a member of JSON lines begins, so that
// the members after a cut are never taken for the rest of the member that was cut.
#include "unzip.hpp"

#include "bad_line.hpp"
#include "content/utf8.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <utility>

namespace muster::engine {

class Unzipper::Inflater {
public:
  Inflater() {
    constexpr int gzip_only = 16;
    if (inflateInit2(&stream_, MAX_WBITS + gzip_only) != Z_OK) throw std::bad_alloc();
  }
  ~Inflater() { inflateEnd(&stream_); }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;

  /// Takes bytes from the front, until a member ends or there are `most` bytes of text. Returns false at bad data.
  bool take(std::string_view& bytes, std::string& text, std::size_t most) {
    text.resize(most);
    stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream_.avail_in = static_cast<uInt>(bytes.size());
    stream_.next_out = reinterpret_cast<Bytef*>(text.data());
    stream_.avail_out = static_cast<uInt>(most);
    const int status = inflate(&stream_, Z_NO_FLUSH);
    is_open_ = is_open_ || !bytes.empty();
    bytes.remove_prefix(bytes.size() - stream_.avail_in);
    text.resize(most - stream_.avail_out);
    if (status == Z_STREAM_END) close();
    return status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR;
  }

  void close() {
    inflateReset(&stream_);
    is_open_ = false;
  }

  /// Whether a member has begun and not ended.
  [[nodiscard]] bool is_open() const { return is_open_; }
  [[nodiscard]] std::string complaint() const { return stream_.msg != nullptr ? stream_.msg : "unknown error"; }

private:
  z_stream stream_{};
  bool is_open_ = false;
};

namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 16U;

} // namespace

Unzipper::Unzipper(std::streambuf& source) : source_(source) {}

Unzipper::~Unzipper() = default;

bool Unzipper::pass_cut() { return std::exchange(is_cut_, false); }

void Unzipper::read_first_bytes() {
  constexpr std::streamsize magic_bytes = 2;
  packed_.resize(magic_bytes);
  packed_.resize(static_cast<std::size_t>(source_.sgetn(packed_.data(), magic_bytes)));
  std::string_view first = packed_;
  if (std::ssize(first) == magic_bytes && Inflater().take(first, text_, 1)) {
    inflater_ = std::make_unique<Inflater>();
  } else {
    text_ = packed_;
  }
}

/// Waits for one byte only, so that a line on a pipe is given as soon as it is there.
void Unzipper::read_plain() {
  const std::streamsize count = std::clamp<std::streamsize>(source_.in_avail(), 1, block_bytes);
  text_.resize(static_cast<std::size_t>(count));
  text_.resize(static_cast<std::size_t>(source_.sgetn(text_.data(), count)));
}

void Unzipper::find_stretch() {
  if (!is_exhausted_ && packed_.size() - next_ < block_bytes) {
    packed_.erase(0, std::exchange(next_, 0));
    const std::size_t kept = packed_.size();
    packed_.resize(kept + block_bytes);
    packed_.resize(kept + static_cast<std::size_t>(source_.sgetn(&packed_[kept], block_bytes)));
    is_exhausted_ = packed_.size() < kept + block_bytes;
  }
  const auto begins_lines = [](std::string_view bytes) {
    constexpr std::size_t enough_text = 32;
    std::string text;
    return Inflater().take(bytes, text, enough_text) && content::without_byte_order_marks(text).starts_with('{') &&
           text.find("\":") != std::string::npos;
  };
  constexpr std::size_t enough_to_probe = 4096;
  constexpr char first_of_a_member = '\x1f';
  const std::string_view rest = std::string_view(packed_).substr(next_);
  const std::size_t horizon = rest.size() - (is_exhausted_ ? 0 : enough_to_probe);
  std::size_t end = rest.find(first_of_a_member, inflater_->is_open() ? 0 : 1);
  while (end < horizon && !begins_lines(rest.substr(end))) end = rest.find(first_of_a_member, end + 1);

  const std::string_view whole = rest.substr(0, std::min(end, horizon));
  stretch_ = whole.substr(0, whole.find_last_not_of('\0') + 1);
  must_end_ = end < horizon || is_exhausted_ || stretch_.empty();
  zeros_ = must_end_ ? whole.size() - stretch_.size() : 0;
  next_ += stretch_.size() + zeros_;
}

/// The zeros are either the end of a member's trailer, or stand where a machine that died wrote nothing. They are
/// never text.
void Unzipper::end_stretch() {
  std::string_view zeros = std::string_view(packed_).substr(next_ - zeros_, zeros_);
  std::string no_text;
  if (inflater_->is_open()) inflater_->take(zeros, no_text, 1);
  is_cut_ = inflater_->is_open() || !zeros.empty();
  inflater_->close();
  must_end_ = false;
}

void Unzipper::inflate_stretch() {
  if (!inflater_->take(stretch_, text_, block_bytes))
    throw BadLine("the gzip data is damaged here or soon after: " + inflater_->complaint());
  if (!text_.empty() || !stretch_.empty()) return;
  if (must_end_) return end_stretch();
  find_stretch();
}

Unzipper::int_type Unzipper::underflow() {
  text_.clear();
  if (!std::exchange(has_begun_, true)) read_first_bytes();
  if (!is_compressed() && text_.empty()) read_plain();
  const auto is_done = [this] { return is_exhausted_ && next_ == packed_.size() && !must_end_; };
  while (is_compressed() && text_.empty() && !is_cut_ && !is_done()) inflate_stretch();
  setg(text_.data(), text_.data(), text_.data() + text_.size());
  return text_.empty() ? traits_type::eof() : traits_type::to_int_type(text_.front());
}

} // namespace muster::engine
