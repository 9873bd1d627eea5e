#include "mesh_files.hpp"

#include <sys/stat.h>

namespace muster::stage::testing {
namespace {

std::string corners() { return "v 0 0 0\nv 0 0 20\nv 10 0 20\nv 10 0 0\n"; }
std::string floor_obj() { return corners() + "f 1 2 3 4\n"; }

std::string obj_of(const Mesh& mesh) {
  std::ostringstream out;
  write_obj(out, mesh);
  return out.str();
}

TEST_F(MeshFile, TheShippedStageSurvivesObj) {
  const Mesh mesh = load(obj_of(shipped_mesh()));
  const Mesh shipped = shipped_mesh();
  ASSERT_EQ(mesh.triangles.size(), shipped.triangles.size());
  for (std::size_t i = 0; i < 3 * mesh.triangles.size(); ++i) {
    const auto corner = [&](const Mesh& of) {
      return of.vertices[static_cast<std::size_t>(of.triangles[i / 3][i % 3])];
    };
    ASSERT_THAT(corner(mesh), ::testing::Pointwise(::testing::FloatEq(), corner(shipped)));
  }
  EXPECT_EQ(outline(mesh), outline(shipped_mesh()));
  EXPECT_TRUE(mesh.notes.empty());
}

TEST_F(MeshFile, ObjAsToolsWriteIt) {
  for (const std::string& text :
       {floor_obj(), "\xEF\xBB\xBF" + floor_obj(), corners() + "f -4/1/1 -3//2 -2/0 -1 # floor\r\n",
        "mtllib absent.mtl\n# C:\\art\\\n" + corners() + "usemtl x\nf 1 2 \\\n 3 4\n",
        "v 0 0 0 1 1 1 1\nv .0 0 20 1 0\n" + corners() + "o a\ng b\nf 1 02 +5\no c\no a\nl 1 2\nvt\nf 1 5 6\n",
        "f 1 2 3 4\n" + corners(), std::string("v\t0 0 0 1 1 1\rv +0 0 2e1\r  v 10. 0 20\rv 10 0 .0\rf 1 2 3 4\r")}) {
    EXPECT_EQ(outline(load(text)), (Outline{200, 0, 10})) << text;
  }
  EXPECT_EQ(outline(load(corners() + "v 5 0 10\nf 1 2 3 5 4\n")), (Outline{150, 0, 10}));
  EXPECT_EQ(load(corners() + "f 1 2 3").notes.size(), 1);
}

TEST_F(MeshFile, AnObjFileOpensNoOther) {
  // Opening the pipe would block for ever.
  ASSERT_EQ(mkfifo((folder_ / "pipe.mtl").string().c_str(), 0600), 0);
  const Mesh mesh = load("mtllib pipe.mtl\nmtllib " + (folder_ / "pipe.mtl").string() + "\n" + floor_obj());
  EXPECT_THAT(mesh.files, ElementsAre(folder_ / "mesh"));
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

TEST_F(MeshFile, BadObjNamesItsCause) {
  expect_error([&] { return load_mesh(folder_ / "absent.obj"); }, "absent.obj: no such file");
  expect_error([&] { return load_mesh(folder_); }, "folder");
  expect_refusal("", "empty");
  expect_refusal("a shopping list\n", "no vertices");
  expect_refusal(std::string("BLENDER\0", 8), "not OBJ, glTF, GLB or FBX");
  expect_refusal("solid s\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 0 0 9\nvertex 9 0 "
                 "0\nendloop\nendfacet\nendsolid\n",
                 "not OBJ, glTF, GLB or FBX");
  expect_refusal("v 1x 0 0\n" + floor_obj(), "line 1: `1x` is not a finite number");
  expect_refusal("v 1 2\n" + floor_obj(), "line 1: a vertex has fewer than three numbers");
  ASSERT_EQ(mkfifo((folder_ / "pipe").string().c_str(), 0600), 0);
  expect_error([&] { return load_mesh(folder_ / "pipe"); }, "cannot be read");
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
