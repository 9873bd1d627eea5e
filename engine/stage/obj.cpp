// Reads and writes Wavefront OBJ.
#include "detail/formats.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ostream>

namespace muster::stage {
namespace {

/// tinyobjloader reads a broken number as 0 and drops a broken face, so it is given only lines that were checked.
struct Checked {
  std::string text;
  long vertices = 0;
  long highest_index = 0;
  long line_of_highest = 0;
};

struct Line {
  std::string_view rest;
  long number = 0;
  bool unfinished = false; ///< the file ends within it

  std::string_view next_word() {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
    rest.remove_prefix(word.size());
    return word;
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw StageError(fmt::format("{}line {}: {}", unfinished ? "the file is cut short at " : "", number, cause),
                     export_again);
  }
};

template <class Number> std::optional<Number> number_in(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return value;
}

void check_vertex(Line line, Checked& checked) {
  checked.text += 'v';
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view word = line.next_word();
    if (word.empty()) line.fail("a vertex has fewer than three numbers");
    const std::optional<double> value = number_in<double>(word);
    if (!value && word.find(',') != std::string_view::npos) {
      line.fail(fmt::format("`{:.40}` has a comma, and OBJ needs a decimal point", word));
    }
    if (!value || !std::isfinite(*value)) line.fail(fmt::format("`{:.40}` is not a finite number", word));
    checked.text.append(" ").append(word);
  }
  checked.text += '\n';
  ++checked.vertices;
}

void check_face(Line line, Checked& checked) {
  checked.text += 'f';
  int corners = 0;
  for (std::string_view word = line.next_word(); !word.empty(); word = line.next_word(), ++corners) {
    const std::optional<int> given = number_in<int>(word.substr(0, word.find('/')));
    if (!given) line.fail(fmt::format("`{:.40}` is not the index of a vertex", word));
    const long index = *given < 0 ? checked.vertices + 1 + *given : *given;
    if (index < 1) line.fail(fmt::format("a face uses vertex {}, which does not exist", *given));
    if (index > checked.highest_index) {
      checked.highest_index = index;
      checked.line_of_highest = line.number;
    }
    checked.text.append(" ").append(std::to_string(index));
  }
  if (corners < 3) line.fail("a face has fewer than three corners");
  checked.text += '\n';
}

/// Leaves `\n` as the only line end, and joins the lines that a backslash continues.
void plain_lines(std::string& text) {
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  std::erase(text, '\r');
  for (std::size_t at = text.find("\\\n"); at != std::string::npos; at = text.find("\\\n", at + 1)) {
    const std::size_t start = text.rfind('\n', at) + 1;
    // Join only vertex and face lines: a comment or a material's name may end in a Windows path's backslash.
    if (text[start] == 'v' || text[start] == 'f') text[at] = text[at + 1] = ' ';
  }
}

Checked check_lines(std::string_view text) {
  Checked checked;
  for (long number = 1; !text.empty(); ++number) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    Line line{whole.substr(0, whole.find('#')), number, whole.size() == text.size()};
    text.remove_prefix(std::min(whole.size() + 1, text.size()));
    const std::string_view keyword = line.next_word();
    if (keyword == "v") check_vertex(line, checked);
    if (keyword == "f") check_face(line, checked);
  }
  if (checked.highest_index > checked.vertices) {
    Line{{}, checked.line_of_highest}.fail(
        fmt::format("a face uses vertex {}, and the file has only {}", checked.highest_index, checked.vertices));
  }
  if (checked.vertices == 0) {
    throw StageError("the file has no vertices: it is empty, or not OBJ, glTF or GLB", export_again);
  }
  if (checked.highest_index == 0)
    throw StageError("the file has vertices and no faces: it may be cut short", export_again);
  return checked;
}

} // namespace

Mesh read_obj(std::string text) {
  plain_lines(text);
  tinyobj::ObjReader reader;
  if (!reader.ParseFromString(check_lines(text).text, "")) throw StageError(reader.Error(), export_again);

  Mesh mesh;
  const std::vector<float>& numbers = reader.GetAttrib().vertices;
  for (std::size_t i = 0; i + 2 < numbers.size(); i += 3) {
    mesh.vertices.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
  }
  for (const tinyobj::shape_t& shape : reader.GetShapes()) {
    const std::vector<tinyobj::index_t>& corners = shape.mesh.indices;
    for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
      mesh.triangles.push_back({corners[i].vertex_index, corners[i + 1].vertex_index, corners[i + 2].vertex_index});
    }
  }
  // OBJ has no end marker, so a missing newline is the only sign of a file that was cut within a valid line.
  if (!text.ends_with('\n')) mesh.notes.emplace_back("the file's last line has no line end: it may be cut short");
  return mesh;
}

void write_obj(std::ostream& out, const Mesh& mesh) {
  for (const auto& [x, y, z] : mesh.vertices) out << fmt::format("v {} {} {}\n", x, y, z);
  for (const auto& [a, b, c] : mesh.triangles) out << fmt::format("f {} {} {}\n", a + 1, b + 1, c + 1);
}

} // namespace muster::stage
