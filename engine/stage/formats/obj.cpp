// Makes an OBJ file plain, and writes one.
//
// Assimp skips a `v` line that is indented, or that has a broken or an extra number, and so joins every later face to
// the wrong vertices. It is given only `v` and `f` lines, in the one spelling that it reads rightly.
#include "reading.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>

namespace muster::stage {
namespace {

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
    refuse(fmt::format("{}line {}: {}", unfinished ? "the file is cut short at " : "", number, cause));
  }
};

struct PlainObj {
  Plain plain{.extension = "obj"};
  int vertices = 0;
  std::size_t triangles = 0;
  int highest_index = 0; ///< a face may come before its vertices, so this is judged at the end
  long line_of_highest = 0;

  void copy_vertex(Line line) {
    plain.bytes += 'v';
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view word = line.next_word();
      if (word.empty()) line.fail("a vertex has fewer than three numbers");
      if (word.find(',') != std::string_view::npos) {
        line.fail(fmt::format("`{:.40}` has a comma, and OBJ needs a decimal point", word));
      }
      const std::optional<double> value = decimal_in(word);
      if (!value) line.fail(fmt::format("`{:.40}` is not a finite number", word));
      if (std::abs(*value) > 1e38) line.fail(fmt::format("`{:.40}` is so large that it is not finite", word));
      fmt::format_to(std::back_inserter(plain.bytes), " {}", static_cast<float>(*value));
    }
    plain.bytes += '\n';
    ++vertices;
  }

  void copy_face(Line line) {
    plain.bytes += 'f';
    std::size_t corners = 0;
    for (std::string_view word = line.next_word(); !word.empty(); word = line.next_word(), ++corners) {
      const std::optional<int> index = integer_in<int>(word.substr(0, word.find('/')));
      if (!index) line.fail(fmt::format("`{:.40}` is not the index of a vertex", word));
      if (*index == 0 || *index < -vertices)
        line.fail(fmt::format("a face uses vertex {}, which does not exist", *index));
      if (*index > highest_index) line_of_highest = line.number;
      highest_index = std::max(highest_index, *index);
      plain.bytes.append(" ").append(std::to_string(*index));
    }
    if (corners < 3) line.fail("a face has fewer than three corners");
    plain.bytes += '\n';
    plain.corners += corners;
    at_most(max_triangles, triangles += corners - 2, "triangles");
  }
};

/// Leaves `\n` as the only line end, and joins the lines that a backslash continues.
void plain_lines(std::string& text) {
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  std::erase(text, '\r');
  char keyword = text[0];
  for (std::size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) {
    // Join only vertex and face lines: a comment or a material's name may end in a Windows path's backslash.
    if ((keyword == 'v' || keyword == 'f') && text[at - 1] == '\\') {
      text[at - 1] = text[at] = ' ';
    } else {
      keyword = text[at + 1];
    }
  }
}

} // namespace

Plain plain_obj(std::string text) {
  plain_lines(text);
  PlainObj obj;
  std::string_view rest = text;
  for (long number = 1; !rest.empty(); ++number) {
    const std::string_view whole = rest.substr(0, rest.find('\n'));
    Line line{whole.substr(0, whole.find('#')), number, whole.size() == rest.size()};
    rest.remove_prefix(std::min(whole.size() + 1, rest.size()));
    const std::string_view keyword = line.next_word();
    if (keyword == "v") obj.copy_vertex(line);
    if (keyword == "f") obj.copy_face(line);
  }
  if (obj.highest_index > obj.vertices) {
    Line{{}, obj.line_of_highest}.fail(
        fmt::format("a face uses vertex {}, and the file has only {}", obj.highest_index, obj.vertices));
  }
  if (obj.vertices == 0) refuse("the file has no vertices: it is empty, or not OBJ, glTF, GLB or FBX");
  if (obj.triangles == 0) refuse("the file has vertices and no faces: it may be cut short");
  // OBJ has no end marker, so a missing newline is the only sign of a file that was cut within a valid line.
  if (!text.ends_with('\n')) obj.plain.notes.emplace_back("the file's last line has no line end: it may be cut short");
  return std::move(obj.plain);
}

void write_obj(std::ostream& out, const Mesh& mesh) {
  for (const auto& [x, y, z] : mesh.vertices) out << fmt::format("v {} {} {}\n", x, y, z);
  for (const auto& [a, b, c] : mesh.triangles) out << fmt::format("f {} {} {}\n", a + 1, b + 1, c + 1);
}

} // namespace muster::stage
