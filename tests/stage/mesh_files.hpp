// What the tests of the mesh formats share.
#pragma once

#include "stages.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include <unistd.h>

namespace muster::stage::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

inline std::filesystem::path sample(const char* name) { return std::filesystem::path(MUSTER_MESH_SAMPLES) / name; }

inline std::string sample_bytes(const char* name) {
  std::ostringstream bytes;
  bytes << std::ifstream(sample(name), std::ios::binary).rdbuf();
  return bytes.str();
}

/// Changes the first `from`, which must be there.
inline std::string with(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

template <class Number> std::string bytes_of(std::initializer_list<Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

/// The area that faces up, less that which faces down; then the least and greatest x.
inline std::array<float, 3> outline(const Mesh& mesh) {
  std::array<float, 3> found{0, 1e9F, -1e9F};
  for (const Triangle& triangle : mesh.triangles) {
    const auto corner = [&](std::size_t i) { return mesh.vertices[static_cast<std::size_t>(triangle[i])]; };
    const auto [a, b, c] = std::array{corner(0), corner(1), corner(2)};
    found = {found[0] + ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2,
             std::min({found[1], a[0], b[0], c[0]}), std::max({found[2], a[0], b[0], c[0]})};
  }
  for (float& number : found) number = std::round(number);
  return found;
}

using Outline = std::array<float, 3>;

class MeshFile : public ::testing::Test {
protected:
  void SetUp() override { std::filesystem::create_directories(folder_); }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  void write(const char* name, const std::string& bytes) { std::ofstream(folder_ / name, std::ios::binary) << bytes; }

  Mesh load(const std::string& bytes, const MeshOptions& options = {}) {
    write("mesh", bytes);
    return load_mesh(folder_ / "mesh", options);
  }

  template <class Action> static void expect_error(Action action, const char* words) {
    try {
      action();
      ADD_FAILURE() << "no error with: " << words;
    } catch (const StageError& error) {
      const std::string message = error.what() + ("\n" + error.help);
      EXPECT_NE(message.find(words), std::string::npos) << message;
      EXPECT_FALSE(error.help.empty());
    }
  }

  void expect_refusal(const std::string& bytes, const char* words, const MeshOptions& options = {}) {
    expect_error([&] { return Stage(load(bytes, options), {}); }, words);
  }

  std::filesystem::path folder_ = std::filesystem::temp_directory_path() / ("muster-mesh-" + std::to_string(getpid()));
};

} // namespace muster::stage::testing
