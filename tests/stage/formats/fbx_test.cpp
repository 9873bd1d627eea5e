#include "tests/stage/mesh_files.hpp"

#include <set>

namespace muster::stage::testing {
namespace {

using FbxFile = MeshFile;

std::string floor_fbx(const std::string& from, const std::string& to) {
  return with(sample_bytes("floor.fbx"), from, to);
}

TEST_F(FbxFile, BlendersExportsAgreeWithItsGlb) {
  const auto corners = [](const char* name) {
    std::set<std::array<long, 3>> millimetres;
    for (const auto& [x, y, z] : load_mesh(sample(name)).vertices) {
      millimetres.insert({std::lround(x * 1000), std::lround(y * 1000), std::lround(z * 1000)});
    }
    return millimetres;
  };
  for (const char* name : {"blender.fbx", "blender_z_up.fbx"}) {
    EXPECT_EQ(outline(load_mesh(sample(name))), (Outline{750, -25, 40})) << name;
    EXPECT_EQ(corners(name), corners("blender.glb")) << name;
  }
  EXPECT_THAT(load_mesh(sample("blender_z_up.fbx")).notes, ElementsAre(HasSubstr("has z up")));
}

TEST_F(FbxFile, TheFilesUnitIsTakenUnlessScaleIsGiven) {
  const Mesh own = load_mesh(sample("floor.fbx"));
  EXPECT_EQ(outline(own), (Outline{75, 0, 10}));
  EXPECT_THAT(own.notes, ElementsAre(HasSubstr("own unit of 0.01 m was used")));
  const Mesh given = load_mesh(sample("floor.fbx"), {.scale = 0.02, .unity = true});
  EXPECT_EQ(outline(given), (Outline{300, -20, 0}));
  EXPECT_THAT(given.notes, ElementsAre(HasSubstr("`--scale 0.02` was used in place of")));

  const auto in_unit = [](const std::string& centimetres) {
    return floor_fbx(R"("Number", "",1)", R"("Number", "",)" + centimetres);
  };
  EXPECT_EQ(outline(load(in_unit("2.54"))), (Outline{484, 0, 25}));
  EXPECT_TRUE(load(in_unit("100")).notes.empty());
  expect_refusal(in_unit("0.1"), "own unit of 0.001 m");
  expect_refusal(in_unit("-1"), "out of range");
}

TEST_F(FbxFile, TransformsAndInstances) {
  const auto placed = [&](const std::string& properties) {
    return outline(load(floor_fbx(R"(P: "Born")", properties + R"( P: "Born")")));
  };
  EXPECT_EQ(placed(R"(P: "Lcl Scaling", "Lcl Scaling", "", "A",-2,1,1)"), (Outline{150, -20, 0}));
  EXPECT_EQ(placed(R"(P: "GeometricTranslation", "Vector3D", "Vector", "",300,0,0)"), (Outline{75, 3, 13}));
  EXPECT_EQ(
      placed(
          R"(P: "PreRotation", "Vector3D", "Vector", "",0,180,0 P: "RotationPivot", "Vector3D", "Vector", "",100,0,0)"),
      (Outline{75, -8, 2}));
  EXPECT_EQ(outline(load(floor_fbx(R"(C: "OO",10,21)", R"(C: "OO",10,21 C: "OO",10,20)"))), (Outline{150, 0, 10}));
  EXPECT_THAT(
      load(floor_fbx(R"(Texture: 30, "Texture::Stone", "")", R"(Geometry: 30, "Geometry::Hill", "NurbsSurface")"))
          .notes,
      ::testing::Contains(HasSubstr("NURBS")));
}

TEST_F(FbxFile, BadTextNamesItsCause) {
  expect_refusal(floor_fbx("7500", "6100"), "older than FBX 2011");
  expect_refusal(floor_fbx("*18", "*2000000000"), "the length that it states");
  expect_refusal(floor_fbx("0,0,1000", "0,0,10x0"), "`10x0` is not a finite number");
  expect_refusal(floor_fbx("0,0,1000", "0,0,nan"), "`nan` is not a finite number");
  expect_refusal(floor_fbx("2,3,4,5", "2,3,4,6"), "a vertex that does not exist");
  expect_refusal(floor_fbx("5,0,-2", "-6,0,1"), "a face is unfinished");
  expect_refusal(floor_fbx(R"("A",0,0,0)", R"("A",0,0)"), "`Lcl Translation` has the wrong type");
  expect_refusal(floor_fbx(R"("Integer", "",1)", R"("Integer", "",3)"), "`UpAxis`");
  expect_refusal(floor_fbx(R"(C: "OO",21,20)", R"(C: "OO",21,20 C: "OO",20,21)"), "its own ancestor");
  expect_refusal(floor_fbx("Model: 21", "Model: 20"), "two objects have the id 20");
  std::string nested = sample_bytes("floor.fbx");
  for (int i = 0; i < 100'000; ++i) nested += "a: {";
  expect_refusal(nested, "not valid FBX");
}

TEST_F(FbxFile, AFileThatIsCutShortOrOverstatesAnArrayIsRefused) {
  const std::string text = sample_bytes("floor.fbx");
  for (std::size_t size = 5; size < text.rfind('}'); size += 7) {
    SCOPED_TRACE(size);
    expect_refusal(text.substr(0, size), "cut short");
  }
  std::string binary = sample_bytes("blender.fbx");
  for (std::size_t size = 20; size < binary.find("Takes"); size += 97)
    expect_refusal(binary.substr(0, size), "cut short");
  expect_refusal(binary.replace(binary.find("Verticesd") + 9, 4, bytes_of<std::uint32_t>({600'000'000})),
                 "the length that it states");
}

} // namespace
} // namespace muster::stage::testing
