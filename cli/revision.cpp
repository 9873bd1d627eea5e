// The revision's JSON and sheets are checked out to a scratch folder. So links, line ends and filters are as in a real
// checkout, and the same code finds the packs there.
#include "revision.hpp"

#include "content/text.hpp"
#include "platform/child.hpp"
#include "platform/files.hpp"

#include <fmt/format.h>

#include <random>
#include <set>
#include <sstream>

namespace muster::cli {
namespace {

namespace fs = std::filesystem;

class Checkout {
public:
  Checkout() {
    std::random_device random;
    const fs::path folder = fs::temp_directory_path() / fmt::format("muster-{:x}{:x}", random(), random());
    std::error_code error;
    if (!fs::create_directory(folder, error))
      throw Unusable(fmt::format("cannot make {}: {}", folder.string(), error.message()));
    fs::permissions(folder, fs::perms::owner_all, error);
    scratch_ = parts::real_path(folder);
  }

  ~Checkout() {
    std::error_code ignored;
    fs::remove_all(scratch_, ignored);
  }

  Checkout(const Checkout&) = delete;
  Checkout& operator=(const Checkout&) = delete;

  /// `inside` is some path in the repository, which need not exist.
  void open(const fs::path& inside, const std::string& revision) {
    std::error_code ignored;
    for (top_ = parts::real_path(inside); !fs::is_directory(top_, ignored) && top_.has_relative_path();)
      top_ = top_.parent_path();
    const auto first_line = [](const std::string& text) { return text.substr(0, text.find('\n')); };
    top_ = first_line(git({"rev-parse", "--show-toplevel"},
                          "--git needs a Git repository around " + content::printable(inside.generic_string())));
    failure_ = "cannot read the revision " + content::ticked(revision);
    const std::string named = first_line(git({"rev-parse", "--verify", "--end-of-options", revision}, failure_));
    git({"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "read-tree", named}, failure_);
  }

  /// Checks out what lies under these folders of the copy. If there is a link among that, it may lead anywhere, so then
  /// it checks out the rest too.
  void fill(const std::set<fs::path>& folders) const {
    std::istringstream entries(git({"ls-files", "--stage", "-z"}, failure_));
    std::string inside;
    std::string outside;
    bool has_link = false;
    for (std::string entry; std::getline(entries, entry, '\0');) {
      const std::string path = entry.substr(entry.find('\t') + 1);
      const bool is_link = entry.starts_with("120000");
      if (!is_link && parts::type_of(path) == parts::FileType::other) continue;
      const bool is_inside = std::ranges::any_of(folders, [&](const fs::path& folder) {
        return (tree() / path).generic_string().starts_with((folder / "").generic_string());
      });
      (is_inside ? inside : outside) += path + '\0';
      has_link = has_link || (is_inside && is_link);
    }
    fs::create_directory(tree());
    git({"checkout-index", "--prefix=" + (tree() / "").generic_string(), "-z", "--stdin"}, failure_,
        has_link ? inside + outside : inside);
  }

  /// Where the revision's copy of the path is. Absent for a path outside the repository.
  [[nodiscard]] std::optional<fs::path> copy_of(const fs::path& path) const {
    // A file that is a link stays one, since a pack's folder is that of the link.
    std::error_code ignored;
    const fs::path real = fs::is_directory(path, ignored)
                              ? parts::real_path(path)
                              : parts::real_path(path.parent_path() / ".") / path.filename();
    const fs::path inner = real.lexically_relative(top_);
    return inner.empty() || *inner.begin() == ".." ? std::nullopt : std::optional((tree() / inner).lexically_normal());
  }

  [[nodiscard]] fs::path tree() const { return scratch_ / "tree"; }

private:
  /// Runs Git with an index of its own, and returns its output.
  std::string git(std::vector<std::string> words, const std::string& failure, std::string_view input = "") const {
    words.insert(words.begin(), {"git", "-C", top_.string()});
    std::string printed;
    std::string complained;
    try {
      platform::Child child(
          {words, {{"GIT_DIR", {}}, {"GIT_WORK_TREE", {}}, {"GIT_INDEX_FILE", (scratch_ / "index").string()}}});
      child.send(input);
      if (child.finish(printed, complained).is_success()) return printed;
    } catch (const std::system_error& error) {
      throw Unusable("cannot start git: " + error.code().message());
    }
    throw Unusable(fmt::format("{}; git says: {}", failure, complained.substr(0, complained.find('\n'))));
  }

  platform::SignalsHeld held_; ///< so that Ctrl-C leaves no scratch folder
  fs::path scratch_;
  fs::path top_;
  std::string failure_; ///< what to say if the revision cannot be read
};

} // namespace

std::map<std::string, parts::PackFiles> packs_at_revision(const std::string& revision, const Search& search) {
  Checkout checkout;
  checkout.open(search.operands.front().typed, revision);
  Search then = search;
  then.skips_missing = true;
  std::set<fs::path> folders;
  std::error_code ignored;
  if (search.reach.root)
    then.reach.root =
        folders.insert(checkout.copy_of(*search.reach.root).value_or(checkout.tree())).first->generic_string();
  for (Operand& operand : then.operands) {
    const std::optional<fs::path> copy = checkout.copy_of(operand.typed);
    if (!copy) throw Unusable(operand.typed + " is not in the same repository as the first path");
    operand.on_disk = copy->generic_string();
    folders.insert(fs::is_directory(operand.typed, ignored) ? *copy : copy->parent_path());
  }
  checkout.fill(folders);
  for (const Operand& operand : then.operands) {
    if (!fs::exists(operand.on_disk, ignored) && !fs::exists(operand.typed, ignored))
      throw Unusable(fmt::format("there is no {}, now or at {}", operand.typed, content::ticked(revision)));
  }
  std::map<std::string, parts::PackFiles> packs;
  for (FoundPack& pack : find_packs(then).packs) {
    for (parts::File& file : pack.files.files)
      file.path =
          fmt::format("{}:{}", revision, fs::path(file.path).lexically_relative(checkout.tree()).generic_string());
    if (pack.unreadable.empty()) packs[pack.path] = std::move(pack.files);
  }
  return packs;
}

} // namespace muster::cli
