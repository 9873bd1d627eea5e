// A finding as a terminal shows it.
#pragma once

#include "finding.hpp"

#include <string_view>

namespace muster::content {

/// Finds a line and column without reading the text again. The text is `Reading::text`, and must outlive the index.
class LineIndex {
public:
  explicit LineIndex(std::string_view text);

  /// At most `count` code points of a line, from `column`. Both count from 1; what the text lacks is left out.
  [[nodiscard]] std::string_view slice(Int line, Int column, Int count) const;

private:
  [[nodiscard]] std::size_t offset_of(std::size_t code_point) const;

  std::string_view text_;
  std::vector<std::size_t> line_starts_;     ///< in code points, with one more for the end
  std::vector<std::size_t> sampled_offsets_; ///< the byte offsets of evenly spaced code points
};

/// Several lines, each ending in `\n`. Nothing in the finding, the path or the text can control the terminal.
std::string render(const Finding& finding, std::string_view path, const LineIndex& lines, bool colour);

} // namespace muster::content
