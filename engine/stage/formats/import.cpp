// Has Assimp import a plain file, and gathers the triangles of its scene.
#include "faces.hpp"
#include "reading.hpp"

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

#include <cmath>
#include <map>

namespace muster::stage {
namespace {

template <class Number> Number stated(const aiScene& scene, const std::string& key) {
  Number value{};
  if (scene.mMetaData == nullptr || !scene.mMetaData->Get(key, value))
    refuse(fmt::format("its `{}` cannot be read", key));
  return value;
}

/// Turns the axes that an FBX file states into ours.
aiMatrix4x4 fbx_axes(const aiScene& scene, Mesh& mesh) {
  const auto axis = [&](const std::string& key) {
    const auto index = static_cast<unsigned>(stated<std::int32_t>(scene, key));
    if (index > 2) refuse(fmt::format("its `{}` is not 0, 1 or 2", key));
    aiVector3D direction;
    direction[index] = stated<std::int32_t>(scene, key + "Sign") < 0 ? -1 : 1;
    return direction;
  };
  const aiVector3D y = axis("UpAxis");
  aiVector3D x = axis("CoordAxis");
  aiVector3D z = axis("FrontAxis");
  // A file that states only which way is up is left with defaults that repeat that axis.
  if (x * y != 0) x = {y.z, y.x, y.y};
  if (z * x != 0 || z * y != 0) z = x ^ y;
  if (y.y <= 0) {
    mesh.notes.push_back(
        fmt::format("the file has {}{} up, and was turned to have y up", y.x + y.y + y.z < 0 ? "-" : "",
                    std::string_view("xyz")[static_cast<std::size_t>(stated<std::int32_t>(scene, "UpAxis"))]));
  }
  return aiMatrix4x4(aiMatrix3x3(x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z));
}

Vertex vertex_of(const aiVector3D& at) {
  if (!std::isfinite(at.x) || !std::isfinite(at.y) || !std::isfinite(at.z)) {
    refuse(fmt::format("the vertex ({}, {}, {}) is not finite", at.x, at.y, at.z));
  }
  return {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
}

class Gatherer {
public:
  Gatherer(const aiScene& scene, Mesh& mesh) : scene_(scene), mesh_(mesh) {}

  /// `axes` stands in for the root's transform, where some versions of Assimp put a correction of their own.
  void gather(const aiMatrix4x4& axes, std::size_t expected_corners) {
    std::vector<std::pair<const aiNode*, aiMatrix4x4>> waiting{{scene_.mRootNode, axes}};
    std::vector<std::pair<unsigned, aiMatrix4x4>> uses;
    while (!waiting.empty()) {
      const auto [node, place] = waiting.back();
      waiting.pop_back();
      places_.emplace(node->mName.C_Str(), place);
      for (const unsigned part : std::span(node->mMeshes, node->mNumMeshes)) uses.emplace_back(part, place);
      for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) {
        waiting.emplace_back(child, place * child->mTransformation);
      }
    }
    for (const auto& [part, place] : uses) add(*scene_.mMeshes[part], place);
    if (corners_ != expected_corners) {
      refuse("a part of the scene is damaged: a face is unfinished, or uses a vertex that does not exist");
    }
    if (crossed_ > 0) report_crossed();
  }

private:
  struct Cut {
    std::vector<Triangle> triangles;
    std::vector<unsigned> crossed; ///< a vertex of each face that crosses itself
    std::size_t corners = 0;
  };

  /// A mesh that many nodes use is cut only once.
  const Cut& cut_of(const aiMesh& part) {
    const auto [found, is_new] = cuts_.try_emplace(&part);
    Cut& cut = found->second;
    if (!is_new) return cut;
    Mesh own;
    for (const aiVector3D& at : std::span(part.mVertices, part.mNumVertices)) own.vertices.push_back(vertex_of(at));
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
      cut.corners += face.mNumIndices;
      if (!cutter_.cut({face.mIndices, face.mNumIndices}, own)) cut.crossed.push_back(face.mIndices[0]);
    }
    cut.triangles = std::move(own.triangles);
    return cut;
  }

  [[nodiscard]] aiMatrix4x4 pose_of(const aiBone& bone) const {
    const auto joint = places_.find(bone.mName.C_Str());
    if (joint == places_.end()) refuse("a skin has a joint that is not in the scene");
    return joint->second * bone.mOffsetMatrix;
  }

  /// A skinned mesh is placed by its joints alone. A vertex that no joint moves stays where it is.
  void add_skinned_vertices(const aiMesh& part) {
    std::vector<aiVector3D> sums(part.mNumVertices);
    std::vector<ai_real> weights(part.mNumVertices);
    for (const aiBone* bone : std::span(part.mBones, part.mNumBones)) {
      const aiMatrix4x4 pose = pose_of(*bone);
      for (const aiVertexWeight& pull : std::span(bone->mWeights, bone->mNumWeights)) {
        sums.at(pull.mVertexId) += pose * part.mVertices[pull.mVertexId] * pull.mWeight;
        weights[pull.mVertexId] += pull.mWeight;
      }
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
      mesh_.vertices.push_back(vertex_of(weights[i] > 0 ? sums[i] / weights[i] : part.mVertices[i]));
    }
  }

  /// The pose of the first joint that moves the mesh, which tells whether it is mirrored.
  [[nodiscard]] aiMatrix4x4 first_pose(const aiMesh& part) const {
    for (const aiBone* bone : std::span(part.mBones, part.mNumBones)) {
      if (bone->mNumWeights > 0 && bone->mWeights[0].mWeight > 0) return pose_of(*bone);
    }
    return {};
  }

  void add(const aiMesh& part, const aiMatrix4x4& place) {
    const Cut& cut = cut_of(part);
    at_most(max_triangles, mesh_.triangles.size() + cut.triangles.size(), "triangles");
    const std::size_t first = mesh_.vertices.size();
    if (part.HasBones()) {
      add_skinned_vertices(part);
    } else {
      for (const aiVector3D& at : std::span(part.mVertices, part.mNumVertices))
        mesh_.vertices.push_back(vertex_of(place * at));
    }
    const bool mirrored = aiMatrix3x3(part.HasBones() ? first_pose(part) : place).Determinant() < 0;
    const int shift = static_cast<int>(first);
    for (const auto& [a, b, c] : cut.triangles) {
      mesh_.triangles.push_back({shift + a, shift + (mirrored ? c : b), shift + (mirrored ? b : c)});
    }
    if (crossed_ == 0 && !cut.crossed.empty()) first_crossed_ = mesh_.vertices[first + cut.crossed.front()];
    crossed_ += cut.crossed.size();
    corners_ += cut.corners;
  }

  void report_crossed() {
    const auto [x, y, z] = first_crossed_;
    const std::string which =
        crossed_ == 1 ? "a face crosses itself" : fmt::format("{} faces cross themselves, the first", crossed_);
    const std::string fault =
        fmt::format("{} with a corner at ({:.6g}, {:.6g}, {:.6g}) before scaling", which, x, y, z);
    const std::string remedy = "mend such faces, or have the exporter triangulate them";
    if (mesh_.triangles.empty()) throw StageError(fault, remedy);
    mesh_.notes.push_back(fmt::format("{}, and {} left out: {}", fault, crossed_ == 1 ? "was" : "were", remedy));
  }

  const aiScene& scene_;
  Mesh& mesh_;
  FaceCutter cutter_;
  std::map<const aiMesh*, Cut> cuts_;
  std::map<std::string, aiMatrix4x4> places_; ///< of each node, by its name
  std::size_t corners_ = 0;
  std::size_t crossed_ = 0;
  Vertex first_crossed_{};
};

} // namespace

Imported import_plain(Plain plain) {
  Imported imported{{.notes = std::move(plain.notes), .files = std::move(plain.files)}};
  if (plain.corners == 0) return imported;
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFileFromMemory(plain.bytes.data(), plain.bytes.size(), 0, plain.extension);
  if (scene == nullptr) refuse(fmt::format("the file cannot be imported: {:.200}", importer.GetErrorString()));

  aiMatrix4x4 axes;
  if (plain.extension == std::string_view("fbx")) {
    axes = fbx_axes(*scene, imported.mesh);
    imported.unit = stated<float>(*scene, "UnitScaleFactor") / 100.0; // FBX gives its unit in centimetres
  }
  Gatherer(*scene, imported.mesh).gather(axes, plain.corners);
  return imported;
}

} // namespace muster::stage
