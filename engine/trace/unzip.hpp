// Gives the bytes of a log that may be compressed with gzip, in one member or in many.
#pragma once

#include <memory>
#include <streambuf>
#include <string>

namespace muster::engine {

/// Bytes that zlib does not take for gzip pass through as they are. Reading throws `BadLine` at damaged data.
///
/// zlib's `gzread` will not do: it takes a member whose header is damaged for the end of the file, and says nothing.
class Unzipper : public std::streambuf {
public:
  explicit Unzipper(std::streambuf& source);
  ~Unzipper() override;

  [[nodiscard]] bool is_compressed() const { return inflater_ != nullptr; }

  /// A member that is cut short reads as the end of the file. This returns whether the last end was such a cut, and
  /// lets reading go on with the members after it, which a program wrote after its restart.
  bool pass_cut();

private:
  class Inflater;

  int_type underflow() override;
  void read_first_bytes();
  void read_plain();
  void find_stretch();
  void inflate_stretch();
  void end_stretch();

  std::streambuf& source_;
  std::unique_ptr<Inflater> inflater_;
  std::string text_;
  bool has_begun_ = false;
  bool is_cut_ = false;

  std::string packed_;
  bool is_exhausted_ = false; ///< `packed_` holds the last of the source
  std::string_view stretch_;  ///< the bytes of `packed_` that are being inflated
  std::size_t next_ = 0;      ///< where the next stretch begins
  std::size_t zeros_ = 0;     ///< how many zero bytes follow the stretch
  bool must_end_ = false;     ///< a member that is still open after those zeros has been cut
};

} // namespace muster::engine
