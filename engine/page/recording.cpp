#include "recording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <unordered_map>

namespace muster::page {
namespace {

constexpr std::size_t most_frames = 5000;
constexpr std::size_t most_memory = std::size_t{64} << 20;
constexpr std::size_t most_json = std::size_t{6} << 20;

std::size_t bytes_of(const Frame& frame) {
  std::size_t bytes = 0;
  for_each_list(frame, [&](std::string_view, auto rows) { bytes += rows.size_bytes(); });
  return bytes;
}

void take_peaks(Frame& kept, const Frame& dropped) {
  kept.figures.peak_alive = std::max(kept.figures.peak_alive, dropped.figures.peak_alive);
  kept.figures.peak_total = std::max(kept.figures.peak_total, dropped.figures.peak_total);
  for (DirectorRow& director : kept.directors) {
    const auto earlier = std::ranges::find(dropped.directors, director.id, &DirectorRow::id);
    if (earlier != dropped.directors.end()) director.peak_bank = std::max(director.peak_bank, earlier->peak_bank);
  }
}

/// Gives up on keeping a rank once that takes over half of the frames, so that thinning always makes room.
void choose_kept_rank(Recording& recording) {
  const auto is_kept = [&](const Frame& frame) { return frame.rank >= recording.kept; };
  while (recording.kept != Rank::mark &&
         2 * std::ranges::count_if(recording.frames, is_kept) > std::ssize(recording.frames))
    recording.kept = recording.kept == Rank::phase ? Rank::stage : Rank::mark;
}

/// Drops every other frame, except the first, the last and those of a kept rank. Returns false if it could drop none.
bool thin(Recording& recording) {
  choose_kept_rank(recording);
  std::vector<Frame> kept;
  bool drop = false;
  for (std::size_t index = 0; index < recording.frames.size(); ++index) {
    Frame& frame = recording.frames[index];
    if (drop && frame.rank < recording.kept && index + 1 < recording.frames.size()) {
      take_peaks(recording.frames[index + 1], frame);
      recording.bytes -= bytes_of(frame);
      drop = false;
    } else {
      kept.push_back(std::move(frame));
      drop = true;
    }
  }
  const bool thinned = kept.size() < recording.frames.size();
  recording.frames = std::move(kept);
  if (thinned) recording.stride *= 2;
  return thinned;
}

void close_list(std::string& text) {
  if (text.back() == ',') text.pop_back();
  text += "],";
}

using LastRows = std::unordered_map<Int, std::vector<Int>>;

template <class Row> void write_row(std::string& text, const Row& row, LastRows& last_rows) {
  const auto values = std::bit_cast<std::array<Int, Row::columns.size()>>(row);
  std::vector<Int>& last = last_rows.try_emplace(values[0], values.size()).first->second;
  std::size_t end = values.size();
  while (end > 1 && values[end - 1] == last[end - 1]) --end;
  text += '[';
  for (std::size_t column = 0; column < end; ++column) {
    text += fmt::format_int(column == 0 ? values[0] : values[column] - last[column]).c_str();
    text += ',';
  }
  close_list(text);
  last.assign(values.begin(), values.end());
}

std::string encoded(const Recording& recording) {
  std::string text = R"({"columns":[)";
  std::vector<LastRows> last_rows;
  for_each_list(Frame{}, [&]<class Row>(std::string_view name, std::span<const Row>) {
    text += fmt::format(R"(["{}",["{}"]],)", name, fmt::join(Row::columns, R"(",")"));
    last_rows.emplace_back();
  });
  close_list(text);
  text +=
      fmt::format(R"("thinned":{},"exactPhases":{},"frames":[)", recording.stride > 1, recording.kept == Rank::phase);
  for (const Frame& frame : recording.frames) {
    text += '[';
    auto last = last_rows.begin();
    for_each_list(frame, [&](std::string_view, auto rows) {
      text += '[';
      for (const auto& row : rows) write_row(text, row, *last);
      close_list(text);
      ++last;
    });
    close_list(text);
  }
  close_list(text);
  text.back() = '}';
  return text;
}

} // namespace

bool frame_due(const Recording& recording, Rank rank, Int lines, bool time_moves_next) {
  return rank >= recording.kept || lines >= recording.stride * (recording.stride == 1 || time_moves_next ? 1 : 4);
}

void add_frame(Recording& recording, Frame frame) {
  recording.bytes += bytes_of(frame);
  recording.frames.push_back(std::move(frame));
  if (recording.frames.size() > most_frames || recording.bytes > most_memory) thin(recording);
}

std::string recording_json(Recording recording) {
  std::string text = encoded(recording);
  while (text.size() > most_json && thin(recording)) text = encoded(recording);
  return text;
}

} // namespace muster::page
