#include "stages.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include <unistd.h>

namespace muster::stage::testing {
namespace {

std::string corners() { return "v 0 0 0\nv 0 0 20\nv 10 0 20\nv 10 0 0\n"; }
std::string floor_obj() { return corners() + "f 1 2 3 4\n"; }

template <class Number> std::string bytes_of(std::initializer_list<Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

/// The same four corners; then a strip of bytes, a fan of shorts and a list of ints.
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

std::string obj_of(const Mesh& mesh) {
  std::ostringstream out;
  write_obj(out, mesh);
  return out.str();
}

/// The area that faces up, less that which faces down; then the least and greatest x.
std::array<float, 3> outline(const Mesh& mesh) {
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
  void SetUp() override {
    std::filesystem::create_directories(folder_);
    write("floor plan.bin", floor_bin());
  }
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

TEST_F(MeshFile, TheShippedStageSurvivesObj) {
  const Mesh mesh = load(obj_of(shipped_mesh()));
  EXPECT_EQ(mesh.triangles, shipped_mesh().triangles);
  EXPECT_EQ(outline(mesh), outline(shipped_mesh()));
  EXPECT_TRUE(mesh.notes.empty());
}

TEST_F(MeshFile, ObjAsToolsWriteIt) {
  for (const std::string& text :
       {floor_obj(), "\xEF\xBB\xBF" + floor_obj(), corners() + "f -4/1/1 -3//2 -2/0 -1 # floor\r\n",
        "mtllib absent.mtl\n# C:\\art\\\n" + corners() + "usemtl x\nf 1 2 \\\n 3 4\n",
        std::string("v\t0 0 0 1 1 1\rv +0 0 2e1\r  v 10. 0 20\rv 10 0 .0\rf 1 2 3 4\r")}) {
    EXPECT_EQ(outline(load(text)), (Outline{200, 0, 10})) << text;
  }
  EXPECT_EQ(outline(load(corners() + "v 5 0 10\nf 1 2 3 5 4\n")), (Outline{150, 0, 10}));
  EXPECT_EQ(load(corners() + "f 1 2 3").notes.size(), 1);
}

TEST_F(MeshFile, Options) {
  EXPECT_EQ(outline(load(floor_obj(), {.scale = 2})), (Outline{800, 0, 20}));
  EXPECT_EQ(outline(load(floor_obj(), {.unity = true})), (Outline{200, -10, 0}));
  EXPECT_EQ(outline(load(corners() + "f 4 3 2 1\n", {.flip = true})), (Outline{200, 0, 10}));
  EXPECT_EQ(outline(load(floor_obj(), {.crop = parse_crop("2,8,-5,10")})), (Outline{60, 2, 8}));
  expect_refusal(floor_obj(), "--crop 0,10,0,20", {.crop = Crop{50, 60, 0, 10}});
  expect_refusal(floor_obj(), "--scale", {.scale = 0});
  for (const char* crop : {"1,2,3", "1,2,3,4,5", "2,1,3,4", "a,b,c,d"}) {
    expect_error([&] { return parse_crop(crop); }, "MIN_X,MAX_X,MIN_Z,MAX_Z");
  }
}

TEST_F(MeshFile, AVastGroundPlaneIsCutOff) {
  const Mesh mesh = load(obj_of(shipped_mesh()) + "v -999 0 -999\nv -999 0 999\nv 999 0 0\nf -3 -2 -1\n");
  EXPECT_EQ(outline(mesh)[2], 110);
  ASSERT_EQ(mesh.notes.size(), 1);
  EXPECT_NE(mesh.notes[0].find("--crop -110,110,-110,110"), std::string::npos);
}

TEST_F(MeshFile, GltfPrimitivesAndTransforms) {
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

TEST_F(MeshFile, BadObjNamesItsCause) {
  expect_error([&] { return load_mesh(folder_ / "absent.obj"); }, "absent.obj: no such file");
  expect_error([&] { return load_mesh(folder_); }, "folder");
  expect_refusal("", "empty");
  expect_refusal("a shopping list\n", "no vertices");
  expect_refusal(std::string("Kaydara FBX\0", 12), "not OBJ, glTF or GLB");
  expect_refusal("version https://git-lfs.example/spec\n", "git lfs pull");
  expect_refusal(corners(), "cut short");
  expect_refusal(floor_obj() + "f 1 2", "cut short at line 6");
  expect_refusal(floor_obj() + "v 1 2", "cut short at line 6");
  expect_refusal(corners() + "f 1 2 5\n", "line 5: a face uses vertex 5");
  expect_refusal(corners() + "f 0 1 2\n", "vertex 0");
  expect_refusal(corners() + "f -5 1 2\n", "vertex -5");
  expect_refusal("v nan 0 0\n" + floor_obj(), "line 1: `nan` is not a finite number");
  expect_refusal("v 1e300 0 0\n" + floor_obj(), "not finite");
  expect_refusal("v 1,5 0 0\n" + floor_obj(), "decimal point");
}

TEST_F(MeshFile, BadGltfNamesItsCause) {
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

TEST_F(MeshFile, AWrongUnitOrSideNamesTheRemedy) {
  const std::string stage = obj_of(shipped_mesh());
  expect_refusal(stage, "may be in centimetres", {.scale = 100});
  expect_refusal(stage, "may be in millimetres", {.scale = 1000});
  expect_refusal(stage, "too small", {.scale = 0.01});
  expect_refusal(stage, "inside out", {.flip = true});

  const std::string slab = floor_obj() + "v 0 -1 0\nv 0 -1 20\nv 10 -1 20\nv 10 -1 0\nf 8 7 6 5\n";
  EXPECT_GT(Stage(load(slab), {}).floor_area(player_body), 150);
  expect_refusal(slab, "inside out", {.flip = true});
  expect_refusal("v 0 0 0\nv 20 0 0\nv 0 20 0\nf 1 2 3\n", "y up");
  expect_refusal("v 0 0 0\nv 0 0 20\nv 1 0 0\nf 1 2 3\n", "almost no floor");
  expect_error([&] { return Stage(load(floor_obj()), std::array{BodyType{.name = "ogre", .radius = {0}}}); },
               "radius of body `ogre`");
}

TEST_F(MeshFile, OutsideMeshesAreRefusedWhenTurnedOverOrInCentimetres) {
  const char* folder = std::getenv("MUSTER_MESHES");
  if (folder == nullptr) GTEST_SKIP() << "MUSTER_MESHES is not set";
  for (const char* name : {"nav_test.obj", "dungeon.obj", "truck_town/town_model.gltf"}) {
    SCOPED_TRACE(name);
    const std::filesystem::path file = std::filesystem::path(folder) / name;
    expect_error([&] { return Stage(load_mesh(file, {.flip = true}), {}); }, "inside out");
    expect_error([&] { return load_mesh(file, {.scale = 100}); }, "--scale 0.01");
  }
}

} // namespace
} // namespace muster::stage::testing
