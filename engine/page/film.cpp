#include "film.hpp"

#include <fmt/format.h>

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
  lists(frame, [&](std::string_view, auto rows) { bytes += rows.size_bytes(); });
  return bytes;
}

void take_peaks(Figures& kept, const Figures& dropped) {
  kept.peak_bank = std::max(kept.peak_bank, dropped.peak_bank);
  kept.peak_alive = std::max(kept.peak_alive, dropped.peak_alive);
  kept.peak_total = std::max(kept.peak_total, dropped.peak_total);
}

/// Drops every other frame, but not the first, the last or a pinned one. False if there was none to drop.
bool thin(Film& film) {
  std::vector<Frame> kept;
  bool drop = false;
  for (std::size_t index = 0; index < film.frames.size(); ++index) {
    Frame& frame = film.frames[index];
    if (drop && !frame.pinned && index + 1 < film.frames.size()) {
      take_peaks(film.frames[index + 1].figures, frame.figures);
      film.bytes -= bytes_of(frame);
      drop = false;
    } else {
      kept.push_back(std::move(frame));
      drop = true;
    }
  }
  const bool thinned = kept.size() < film.frames.size();
  film.frames = std::move(kept);
  if (thinned) film.stride *= 2;
  return thinned;
}

void close_list(std::string& json) {
  if (json.back() == ',') json.pop_back();
  json += "],";
}

using LastRows = std::unordered_map<Int, std::vector<Int>>;

template <class Row> void write_row(std::string& json, const Row& row, LastRows& last_rows) {
  const auto values = std::bit_cast<std::array<Int, Row::columns.size()>>(row);
  std::vector<Int>& last = last_rows.try_emplace(values[0], values.size()).first->second;
  std::size_t end = values.size();
  while (end > 1 && values[end - 1] == last[end - 1]) --end;
  json += '[';
  for (std::size_t column = 0; column < end; ++column) {
    json += fmt::format_int(column == 0 ? values[0] : values[column] - last[column]).c_str();
    json += ',';
  }
  close_list(json);
  last.assign(values.begin(), values.end());
}

std::string encoded(const Film& film) {
  std::string json = R"({"columns":[)";
  std::vector<LastRows> last_rows;
  lists(Frame{}, [&]<class Row>(std::string_view name, std::span<const Row>) {
    json += fmt::format(R"(["{}",["{}"]],)", name, fmt::join(Row::columns, R"(",")"));
    last_rows.emplace_back();
  });
  close_list(json);
  json += fmt::format(R"("thinned":{},"frames":[)", film.stride > 1);
  for (const Frame& frame : film.frames) {
    json += '[';
    auto last = last_rows.begin();
    lists(frame, [&](std::string_view, auto rows) {
      json += '[';
      for (const auto& row : rows) write_row(json, row, *last);
      close_list(json);
      ++last;
    });
    close_list(json);
  }
  close_list(json);
  json.back() = '}';
  return json;
}

} // namespace

bool frame_due(const Film& film, Int lines, bool time_moves_next) {
  return lines >= film.stride * (film.stride == 1 || time_moves_next ? 1 : 4);
}

void add_frame(Film& film, Frame frame) {
  film.bytes += bytes_of(frame);
  film.frames.push_back(std::move(frame));
  if (film.frames.size() > most_frames || film.bytes > most_memory) thin(film);
}

std::string film_json(Film film) {
  std::string json = encoded(film);
  while (json.size() > most_json && thin(film)) json = encoded(film);
  return json;
}

} // namespace muster::page
