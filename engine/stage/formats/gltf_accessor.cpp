// Reads the numbers of a glTF accessor. Assimp reads past a buffer's end, takes positions that are stored as integers
// for floats, and misreads a sparse accessor of interleaved data.
#include "gltf.hpp"

namespace muster::stage::gltf {
namespace {

template <class Number>
std::vector<double> numbers_in(std::string_view bytes, std::size_t stride, std::size_t count, std::size_t width,
                               bool normalized) {
  if (stride == 0) stride = width * sizeof(Number);
  if (count > 0 && (count - 1) * stride + width * sizeof(Number) > bytes.size()) {
    refuse("a buffer view is cut short: an accessor runs past its end");
  }
  std::vector<double> numbers(count * width);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = stored_at<Number>(bytes, i / width * stride + i % width * sizeof(Number));
    if (normalized) numbers[i] = std::max(-1.0, numbers[i] / std::numeric_limits<Number>::max());
  }
  return numbers;
}

/// `place` says where the elements are, and `kind` how each number is stored.
std::vector<double> read_view(const File& file, const json& place, const json& kind, std::size_t count,
                              std::size_t width) {
  const json& view = file.row("bufferViews", "buffer view", whole(place, "bufferView"));
  const std::size_t buffer = whole(view, "buffer");
  const std::size_t start = whole(view, "byteOffset", 0);
  const std::size_t length = whole(view, "byteLength");
  if (start + length > whole(file.row("buffers", "buffer", buffer), "byteLength")) {
    refuse("a buffer is cut short: a buffer view runs past its end");
  }
  std::string_view bytes = std::string_view(file.buffers[buffer]).substr(start, length);
  bytes.remove_prefix(std::min(whole(place, "byteOffset", 0), length));
  const std::size_t stride = whole(view, "byteStride", 0);
  if (stride % 4 != 0 || stride > 252) refuse(fmt::format("{} is not a glTF `byteStride`", stride));
  const bool normalized = field(kind, "normalized") == true;
  switch (const std::size_t type = whole(kind, "componentType")) {
  case 5120: return numbers_in<std::int8_t>(bytes, stride, count, width, normalized);
  case 5121: return numbers_in<std::uint8_t>(bytes, stride, count, width, normalized);
  case 5122: return numbers_in<std::int16_t>(bytes, stride, count, width, normalized);
  case unsigned_shorts: return numbers_in<std::uint16_t>(bytes, stride, count, width, normalized);
  case unsigned_ints: return numbers_in<std::uint32_t>(bytes, stride, count, width, normalized);
  case floats: return numbers_in<float>(bytes, stride, count, width, false);
  default: refuse(fmt::format("{} is not a glTF component type", type));
  }
}

} // namespace

std::vector<double> read_accessor(const File& file, std::size_t index, Shape shape) {
  const json& accessor = file.row("accessors", "accessor", index);
  if (field(accessor, "type") != shape.type) refuse(fmt::format("accessor {} has the wrong type", index));
  const std::size_t count = whole(accessor, "count");
  const json& sparse = field(accessor, "sparse");
  const std::size_t changed = sparse.is_null() ? 0 : whole(sparse, "count");
  if (std::max(count, changed) > 3 * max_triangles) {
    throw StageError(fmt::format("accessor {} has {} elements: too many", index, std::max(count, changed)),
                     too_detailed);
  }
  if (sparse.is_null()) return read_view(file, accessor, accessor, count, shape.width);

  if (count > file.buffer_bytes)
    refuse(fmt::format("the buffers are cut short: accessor {} has {} elements", index, count));
  std::vector<double> numbers = accessor.contains("bufferView")
                                    ? read_view(file, accessor, accessor, count, shape.width)
                                    : std::vector<double>(count * shape.width);
  const std::vector<double> places = read_view(file, field(sparse, "indices"), field(sparse, "indices"), changed, 1);
  const std::vector<double> values = read_view(file, field(sparse, "values"), accessor, changed, shape.width);
  for (std::size_t i = 0; i < changed; ++i) {
    const std::size_t place = as_whole(places[i], "sparse");
    if (place >= count) refuse(fmt::format("accessor {} changes element {}, and has only {}", index, place, count));
    std::copy_n(&values[i * shape.width], shape.width, &numbers[place * shape.width]);
  }
  return numbers;
}

} // namespace muster::stage::gltf
