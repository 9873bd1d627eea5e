#include "tests/stage/mesh_files.hpp"

#include <fmt/format.h>

#include <sys/stat.h>

namespace muster::stage::testing {
namespace {

/// The four corners of a floor; then a strip of bytes, a fan of shorts and a list of ints.
std::string floor_bin() {
  return bytes_of<float>({0, 0, 0, 0, 0, 20, 10, 0, 20, 10, 0, 0}) + bytes_of<std::uint8_t>({0, 1, 3, 2}) +
         bytes_of<std::uint16_t>({0, 1, 2, 3}) + bytes_of<std::uint32_t>({0, 1, 2, 0, 2, 3});
}

std::string gltf(const std::string& primitive, const std::string& nodes = R"({"mesh": 0})",
                 const std::string& uri = R"("uri": "floor%20plan.bin",)") {
  return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [)" + nodes +
         R"(], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, )" + primitive + R"(}]}],
    "images": [{"uri": "absent.png"}, {"uri": "data:image/png;base64,AAAA"}],
    "buffers": [{)" +
         uri + R"("byteLength": 84}], "bufferViews": [{"buffer": 0, "byteLength": 84}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 4, "type": "SCALAR"},
      {"bufferView": 0, "byteOffset": 52, "componentType": 5123, "count": 4, "type": "SCALAR"},
      {"bufferView": 0, "byteOffset": 60, "componentType": 5125, "count": 6, "type": "SCALAR"},
      {"bufferView": 0, "byteOffset": 60, "componentType": 5125, "count": 9, "type": "SCALAR"},
      {"bufferView": 0, "byteOffset": 20, "componentType": 5125, "count": 3, "type": "SCALAR"}]})";
}

std::string glb() {
  std::string text = gltf(R"("indices": 3)", R"({"mesh": 0})", "");
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const auto size = static_cast<std::uint32_t>(text.size());
  return "glTF" + bytes_of<std::uint32_t>({2, 112 + size, size}) + "JSON" + text +
         bytes_of<std::uint32_t>({84, 0x004E4942}) + floor_bin();
}

class GltfFile : public MeshFile {
protected:
  void SetUp() override {
    MeshFile::SetUp();
    write("floor plan.bin", floor_bin());
  }
};

TEST_F(GltfFile, GltfPrimitivesAndTransforms) {
  for (const std::string& bytes : {gltf(R"("indices": 1, "mode": 5)"), gltf(R"("indices": 2, "mode": 6)"),
                                   gltf(R"("indices": 3)"), gltf(R"("mode": 6.0)"), glb()}) {
    EXPECT_EQ(outline(load(bytes)), (Outline{200, 0, 10})) << bytes;
  }
  const auto under = [&](const std::string& parent) {
    return outline(
        load(gltf(R"("indices": 3)", "{" + parent + R"(, "children": [1]}, {"mesh": 0, "translation": [1, 0, 5]})")));
  };
  EXPECT_EQ(under(R"("scale": [-2, 1, 1])"), (Outline{400, -22, -2}));
  EXPECT_EQ(under(R"("rotation": [0, 0.70710678, 0, 0.70710678], "scale": [1, 1, 2])"), (Outline{400, 10, 50}));
  EXPECT_EQ(under(R"("matrix": [0,0,-1,0, 0,1,0,0, 1,0,0,0, 100,0,0,1])"), (Outline{200, 105, 125}));
}

TEST_F(GltfFile, BadGltfNamesItsCause) {
  const std::string good = gltf(R"("indices": 3)");
  for (const std::string& whole : {good, glb()}) {
    for (std::size_t size = 4; size < whole.size(); size += 7) expect_refusal(whole.substr(0, size), "cut short");
  }
  expect_refusal(gltf(R"("indices": 4)"), "cut short");
  expect_refusal(gltf(R"("indices": 5)"), "uses vertex");
  expect_refusal(gltf(R"("indices": 3)", R"({"mesh": 7})"), "mesh 7");
  expect_refusal(gltf(R"("indices": 3)", R"({"children": [0]})"), "ancestor");
  expect_refusal(gltf(R"("indices": 3)", R"({"mesh": 0, "scale": [1, null, 1]})"), "`scale` is not 3 numbers");
  expect_refusal(gltf(R"("indices": "3")"), "`indices` holds");
  expect_refusal(gltf(R"("mode": 1)"), "no triangles");
  expect_refusal(R"({"asset": {}, "extensionsRequired": ["KHR_draco_mesh_compression"]})", "without compression");
  expect_refusal(R"({"format": 1})", "not glTF");
  write("floor plan.bin", bytes_of<float>({NAN}) + floor_bin().substr(4));
  expect_refusal(good, "not finite");
  write("floor plan.bin", floor_bin().substr(0, 40));
  expect_refusal(good, "cut short");
  std::filesystem::remove(folder_ / "floor plan.bin");
  expect_refusal(good, "`floor plan.bin` is missing");
}

TEST_F(GltfFile, RareButLegalForms) {
  for (const char* name : {"plus.gltf", "padded.gltf", "sparse_indices.gltf", "skinned.gltf"}) {
    EXPECT_EQ(outline(load_mesh(sample(name))), (Outline{14400, -60, 60})) << name;
  }
  EXPECT_EQ(outline(load_mesh(sample("blender.glb"))), (Outline{750, -25, 40}));
  const std::string good = gltf(R"("indices": 3, "material": 9)", R"({"mesh": 0, "camera": 9})");
  EXPECT_EQ(outline(load(with(good, R"("scenes": [{"nodes": [0]}],)", ""))), (Outline{200, 0, 10}));
  EXPECT_EQ(outline(load(with(good, R"("camera": 9)", R"("rotation": [0, 0.7, 0, 0.7])"))), (Outline{200, 0, 20}));
}

TEST_F(GltfFile, PositionsThatAreIntegersInterleavedAndSparse) {
  // The fourth corner is wrong until the sparse value replaces it.
  write("shorts.bin",
        bytes_of<std::int16_t>({0, 0, 0, 7, 0, 0, 32767, 7, 32767, 0, 32767, 7, 9, 9, 9, 3, 32767, 0, 0}));
  const Mesh mesh = load(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0, "scale": [10, 1, 20]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6}]}],
    "buffers": [{"uri": "shorts.bin", "byteLength": 38}],
    "bufferViews": [{"buffer": 0, "byteLength": 30, "byteStride": 8}, {"buffer": 0, "byteOffset": 30, "byteLength": 8}],
    "accessors": [{"bufferView": 0, "componentType": 5122, "normalized": true, "count": 4, "type": "VEC3",
      "sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5123},
                 "values": {"bufferView": 1, "byteOffset": 2}}}]})");
  EXPECT_EQ(outline(mesh), (Outline{200, 0, 10}));
}

TEST_F(GltfFile, ASkinnedMeshFollowsItsJointsAndNotItsNode) {
  write("skin.bin", floor_bin().substr(0, 48) +
                        bytes_of<std::uint8_t>({0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}) +
                        bytes_of<float>({1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0, 0.5, 0.5, 0, 0}));
  const std::string skinned = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
    "nodes": [{"mesh": 0, "skin": 0, "scale": [-3, 3, 3]}, {"translation": [100, 0, 0], "children": [2]}, {"translation": [8, 0, 0]}],
    "skins": [{"joints": [1, 2]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "mode": 6}]}],
    "buffers": [{"uri": "skin.bin", "byteLength": 128}], "bufferViews": [{"buffer": 0, "byteLength": 128}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 4, "type": "VEC4"},
      {"bufferView": 0, "byteOffset": 64, "componentType": 5126, "count": 4, "type": "VEC4"}]})";
  EXPECT_EQ(outline(load(skinned)), (Outline{280, 100, 114}));
  EXPECT_EQ(outline(load(with(skinned, R"("children")", R"("scale": [-1, 1, 1], "children")"))),
            (Outline{280, 86, 100}));
  expect_refusal(with(skinned, "[1, 2]", "[1]"), "uses joint 1");
  expect_refusal(with(skinned, "[1, 2]", "[1, 3]"), "uses node 3");
  expect_refusal(with(skinned, "[0, 1]", "[0]"), "not in the scene");
}

TEST_F(GltfFile, WhichFilesABufferMayBe) {
  const auto naming = [](const std::string& uri) {
    return gltf(R"("indices": 3)", R"({"mesh": 0})", fmt::format(R"("uri": "{}",)", uri));
  };
  EXPECT_THAT(load(naming("floor%20plan.bin"), {.crop = Crop{0, 9, 0, 9}}).files,
              ElementsAre(folder_ / "mesh", folder_ / "floor plan.bin"));
  ASSERT_EQ(mkfifo((folder_ / "pipe").string().c_str(), 0600), 0);
  std::filesystem::create_directory(folder_ / "level");
  for (const std::string& uri : {(folder_ / "floor plan.bin").string(), std::string("pipe"), std::string("level"),
                                 std::string("floor plan.bin%00.txt"), std::string("file:floor plan.bin")}) {
    expect_refusal(naming(uri), "is missing");
  }

  const auto from_level = [&](const char* uri) {
    write("level/mesh", naming(uri));
    return load_mesh(folder_ / "level/mesh");
  };
  std::filesystem::create_symlink(folder_ / "floor plan.bin", folder_ / "level/link");
  const std::array outside{"../floor plan.bin", "%2e%2E%2Ffloor plan.bin", "link"};
  for (const char* uri : outside) EXPECT_EQ(outline(from_level(uri)), (Outline{200, 0, 10})) << uri;
  write("floor plan.bin", floor_bin() + std::string(1000, 'x'));
  for (const char* uri : outside) expect_error([&] { return from_level(uri); }, "belongs to another export");
  EXPECT_EQ(outline(load(naming("floor plan.bin"))), (Outline{200, 0, 10}));
}

TEST_F(GltfFile, Limits) {
  const std::string good = gltf(R"("indices": 3)");
  expect_refusal(with(good, R"("count": 4)", R"("count": 2000000000)"), "too many");
  expect_refusal(gltf(R"("indices": 3)", R"({"children": [1, 1]}, {"mesh": 0})"), "two parents");
  expect_refusal(gltf(R"("indices": 3)", R"({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {}}})"),
                 "GPU instances");
  std::string chain;
  std::string children;
  std::string instances;
  for (int i = 1; i <= 1000; ++i) {
    chain += fmt::format(R"({{"children": [{}]}},)", i);
    children += fmt::format("{}{}", i > 1 ? "," : "", i);
    instances += R"(, {"mesh": 0})";
  }
  expect_refusal(gltf(R"("indices": 3)", chain + "{}"), "levels of nodes");

  write("floor plan.bin", std::string(240'000, '\0'));
  std::string many = gltf(R"("mode": 6)", R"({"children": [)" + children + "]}" + instances);
  many = with(with(with(many, ": 84", ": 240000"), ": 84", ": 240000"), R"("count": 4)", R"("count": 20000)");
  expect_refusal(many, "more than 10000000 triangles");
}

} // namespace
} // namespace muster::stage::testing
