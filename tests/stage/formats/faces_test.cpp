#include "engine/stage/detail/vec.hpp"
#include "tests/stage/mesh_files.hpp"

#include <fmt/format.h>

#include <random>

namespace muster::stage::testing {
namespace {

using Spot = std::array<double, 2>;
using Plan = std::vector<Spot>; ///< a floor's outline, as (z, x)

double twice_area(Spot a, Spot b, Spot c) { return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]); }

double area_of(const Plan& plan) {
  double area = 0;
  for (std::size_t i = 2; i < plan.size(); ++i) area += twice_area(plan[0], plan[i - 1], plan[i]) / 2;
  return area;
}

Plan plan_of(const std::string& numbers) {
  Plan plan;
  std::istringstream in(numbers);
  for (Spot spot; in >> spot[0] >> spot[1];) plan.push_back(spot);
  return plan;
}

/// The outline of a random set of squares. It runs along a cut to each hole and back, and touches itself at corners.
Plan random_rooms(std::mt19937& random, std::size_t squares) {
  Plan plan = plan_of("0 0  2 0  2 2  0 2");
  std::vector<Spot> taken{{1, 1}};
  while (taken.size() < squares) {
    const std::size_t edge = random() % plan.size();
    const Spot a = plan[edge];
    const Spot b = plan[(edge + 1) % plan.size()];
    const Spot out{b[1] - a[1], a[0] - b[0]};
    const Spot centre{(a[0] + b[0] + out[0]) / 2, (a[1] + b[1] + out[1]) / 2};
    if (std::ranges::count(taken, centre) > 0) continue;
    taken.push_back(centre);
    plan.insert(plan.begin() + static_cast<std::ptrdiff_t>(edge) + 1,
                {{a[0] + out[0], a[1] + out[1]}, {b[0] + out[0], b[1] + out[1]}});
  }
  return plan;
}

Plan random_star(std::mt19937& random, int points) {
  Plan plan;
  for (int i = 0; i < points; ++i) {
    const auto reach = static_cast<double>(3 + random() % 20);
    plan.push_back({reach * std::cos(6.283 * i / points), reach * std::sin(6.283 * i / points)});
  }
  return plan;
}

std::vector<Plan> concave_plans() {
  std::vector<Plan> plans{
      plan_of("0 0  20 10  0 20  8 10"),                             // a dart
      plan_of("0 0  40 2  0 4  30 2"),                               // one whose short diagonal is outside
      plan_of("0 0  10 0  20 0  0 20"),                              // a quad that is a triangle
      plan_of("0 0  20 0  20 8  8 8  8 20  0 20"),                   // L
      plan_of("0 0  20 0  20 10  10 10  10 20  0 20"),               // L, with a corner on a diagonal
      plan_of("0 0  30 0  30 30  20 30  20 10  10 10  10 30  0 30"), // U
      plan_of("10 0  20 0  20 20  30 20  30 30  0 30  0 20  10 20"), // T
      plan_of("0 0  14 0  14 9  12 9  12 2  10 2  10 9  8 9  8 2  6 2  6 9  4 9  4 2  2 2  2 9  0 9"), // a comb
      plan_of("0 0  14 0  14 14  2 14  2 4  10 4  10 10  8 10  8 6  4 6  4 12  12 12  12 2  0 2"),     // a spiral
      plan_of("0 0  30 0  30 30  0 30  0 0  10 10  10 20  20 20  20 10  10 10"), // a bridge to a hole
      plan_of("0 0  30 0  30 9  24 6  24 3  20 3  20 6  24 6  30 9  0 9  0 0  4 3  4 6  8 6  8 3  4 3"), // two holes
      plan_of("0 0  0 0  20 0  20 8  8 8  8 8  8 20  0 20  0 0"),                 // repeated points
      plan_of("0 0  20 0  20 10  30 10  20 10  20 20  10 20  10 8  10 20  0 20"), // spikes, out and in
      plan_of("0 0  20 0  20 20  10 0  0 20"),                                    // a corner on an edge
  };
  std::mt19937 random(1);
  for (int i = 0; i < 12; ++i) {
    plans.push_back(random_rooms(random, 8 + random() % 24));
    plans.push_back(random_star(random, 5 + 2 * i));
  }
  return plans;
}

struct Pose {
  double turn = 0;
  double tilt = 0;
  double offset = 0;

  [[nodiscard]] std::array<double, 3> of(Spot spot) const {
    const double z = spot[0] * std::cos(turn) - spot[1] * std::sin(turn);
    const double x = spot[0] * std::sin(turn) + spot[1] * std::cos(turn);
    return {x * std::cos(tilt) + offset, x * std::sin(tilt), z - offset};
  }
};

/// One face for each corner that the plan can start from.
std::string every_start(const Plan& plan, const Pose& pose, bool reversed) {
  std::string text;
  for (const Spot spot : plan)
    text += fmt::format("v {:.6f} {:.6f} {:.6f}\n", pose.of(spot)[0], pose.of(spot)[1], pose.of(spot)[2]);
  for (std::size_t start = 0; start < plan.size(); ++start) {
    text += 'f';
    for (std::size_t i = 0; i < plan.size(); ++i)
      text += fmt::format(" {}", (start + (reversed ? plan.size() - i : i)) % plan.size() + 1);
    text += '\n';
  }
  return text;
}

using Faces = MeshFile;

// Triangles on a face's own corners that all face its way, and add up to its area, cover it exactly.
TEST_F(Faces, ConcaveFloorsKeepTheirAreaAndFacing) {
  for (const Plan& plan : concave_plans()) {
    for (const Pose pose : {Pose{}, Pose{.offset = 5000}, Pose{0.7, 0.5, 0}, Pose{2.1, 1.2, 300}}) {
      for (const bool reversed : {false, true}) {
        const std::string text = every_start(plan, pose, reversed);
        SCOPED_TRACE(text.substr(0, text.find('f')));
        const Mesh mesh = load(text, {.flip = reversed});
        double area = 0;
        for (const Triangle& triangle : mesh.triangles) {
          ASSERT_GT(facing(corners_of(mesh, triangle)).y, 0);
          area += norm(facing(corners_of(mesh, triangle)));
        }
        ASSERT_THAT(mesh.notes, ElementsAre());
        ASSERT_NEAR(area / static_cast<double>(plan.size()), area_of(plan),
                    pose.turn == 0 && plan[1][0] == std::round(plan[1][0]) ? 0 : 0.05);
      }
    }
  }
}

TEST_F(Faces, Samples) {
  EXPECT_EQ(outline(load_mesh(sample("corner.obj"))), (Outline{6400, 50, 150}));
  EXPECT_EQ(outline(load_mesh(sample("courtyard.obj"))), (Outline{11200, -60, 60}));
  EXPECT_EQ(outline(load_mesh(sample("offset_courtyard.obj"))), (Outline{11200, 50, 170}));
}

TEST_F(Faces, AFaceThatCrossesItselfIsNamedAndLeftOut) {
  for (const char* numbers : {"0 0  9 9  9 0  0 9", "0 0  20 12  20 0  0 5", "0 0  20 12  -4 12  16 0  8 20",
                              "0 0  9 0  9 9  0 9  0 0  9 0  9 9  0 9", "0 0  5 5  9 9  9 1  5 5  0 10"}) {
    for (const Pose pose : {Pose{}, Pose{0.7, 0.5, 0}}) {
      SCOPED_TRACE(numbers);
      const std::string crossed = every_start(plan_of(numbers), pose, false);
      expect_refusal(crossed, "faces cross themselves");
      const Mesh mesh = load(crossed + "v 0 0 0\nv 0 0 9\nv 9 0 0\nf -3 -2 -1\n");
      EXPECT_EQ(mesh.triangles.size(), 1);
      EXPECT_THAT(mesh.notes,
                  ElementsAre(HasSubstr(fmt::format("{} faces cross themselves", plan_of(numbers).size()))));
    }
  }
}

TEST_F(Faces, ARoundFloorMayHaveThousandsOfCornersButNotAnyNumber) {
  const auto disc = [](int corners) {
    std::string vertices;
    std::string face = "f";
    for (int i = 1; i <= corners; ++i) {
      vertices +=
          fmt::format("v {} 0 {}\n", 20 * std::sin(6.283185 * i / corners), 20 * std::cos(6.283185 * i / corners));
      face += fmt::format(" {}", i);
    }
    return vertices + face + '\n';
  };
  EXPECT_EQ(outline(load(disc(2000))), (Outline{1257, -20, 20}));
  expect_refusal(disc(40'000), "too many corners");
}

} // namespace
} // namespace muster::stage::testing
