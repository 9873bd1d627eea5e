// Follows `include` and `base`, and keeps them within the folders that the pack may read.
#include "files.hpp"

#include "content/capacity.hpp"
#include "content/text.hpp"
#include "glob.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace muster::parts {
namespace {

namespace fs = std::filesystem;
using content::Fault;
using content::Span;
using content::ticked;
using content::json::Type;
using content::json::Value;

/// A path as a pack gives it.
struct Link {
  std::string text;
  Span span;
  bool is_base = false;

  [[nodiscard]] fs::path path() const {
    std::string slashed = text;
    std::ranges::replace(slashed, '\\', '/');
    return fs::path(slashed).lexically_normal();
  }
};

/// What one JSON file says of others.
struct Links {
  std::vector<Link> includes;
  std::optional<Link> base;
  std::optional<bool> has_format; ///< absent if the file is not JSON, which joining reports
};

fs::path folder_of(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

class Gatherer {
public:
  Gatherer(File pack, const Reach& reach) : found_{{std::move(pack)}}, reach_(reach) {}

  PackFiles run() && {
    Links links = links_in(0);
    named_[real_path(found_.path())] = {};
    bytes_ = found_.files[0].bytes.size();
    for (std::size_t pack = 0;; pack = found_.files.size() - 1) {
      chain_.push_back(pack);
      folder_ = folder_of(found_.files[pack].path);
      for (const Link& link : links.includes) include(link);
      if (!links.base) break;
      ++layer_;
      links = open_base(*links.base);
    }
    return std::move(found_);
  }

private:
  void refuse(const Link& link, std::string message, std::string help = "", Fault fault = Fault::include) {
    found_.bad_links.push_back({fault, link.span, std::move(message), std::move(help)});
  }

  void refuse_unreadable(const Link& link, const fs::path& path, std::error_code cause) {
    refuse(link, fmt::format("cannot read {}: {}", shown(path), cause.message()));
  }

  /// Nothing more is opened after this.
  void refuse_size(const Link& link, std::string message) {
    if (!std::exchange(is_over_limit_, true)) refuse(link, std::move(message), "", Fault::out_of_range);
  }

  /// The path from the pack's folder.
  [[nodiscard]] std::string shown(const fs::path& path) const {
    return ticked(path.lexically_normal().lexically_proximate(folder_.lexically_normal()).generic_string());
  }

  std::optional<Link> link_in(const Value& value, std::size_t file, bool is_base) {
    Link link{value.text, value.span, is_base};
    link.span.file = file;
    std::error_code ignored;
    if (value.type != Type::string) {
      refuse(link, is_base ? "`base` must be one path in quotes" : "a value in `include` must be a path in quotes", "",
             Fault::wrong_type);
    } else if (link.text.empty() || link.text.size() > content::capacity::name_bytes ||
               link.text.find('\0') != std::string::npos) {
      refuse(link, ticked(link.text) + " is not a path");
    } else if (link.path().has_root_path() || link.path().generic_string().find(":/") == 1) {
      refuse(link, ticked(link.text) + " is an absolute path", "write the path from the pack's folder");
    } else if (fs::is_other(found_.path(), ignored)) {
      refuse(link, "the pack comes from a pipe, so it has no folder in which to find " + ticked(link.text),
             "give its path, or what `muster bundle` prints; `muster diff --git` reads a revision");
    } else {
      return link;
    }
    return std::nullopt;
  }

  Links links_in(std::size_t file) {
    content::json::ValueStore values;
    const Value* root = parse_quietly(found_.files[file].bytes, values);
    if (root == nullptr) return {};
    Links links{.has_format = !(*root)["format"].absent()};
    if (const Value& base = (*root)["base"]; !base.absent()) links.base = link_in(base, file, true);
    const Value& include = (*root)["include"];
    if (!include.absent() && include.type != Type::list) {
      refuse({.span = {include.span.line, include.span.column, include.span.length, file}},
             "`include` must be a list of paths", "put it in square brackets", Fault::wrong_type);
      return links;
    }
    for (const Value* item : include.children) {
      if (links.includes.size() > most_files) break; // the limit is reported when the files are opened
      if (std::optional<Link> link = link_in(*item, file, false)) links.includes.push_back(std::move(*link));
    }
    return links;
  }

  bool may_read(const fs::path& path, bool is_base) {
    const fs::path real = real_path(path);
    if (lies_in(real, folder_)) return true;
    for (const std::optional<std::string>& wider : {reach_.root, is_base ? reach_.bases : std::nullopt}) {
      if (!wider || !lies_in(real, *wider)) continue;
      if (!found_.root) found_.root = wider;
      return true;
    }
    return false;
  }

  void refuse_outside(const Link& link, const fs::path& path) {
    const bool by_link = *link.path().begin() != "..";
    refuse(link,
           fmt::format("{} {} outside the pack's folder{}", shown(path), by_link ? "leads by a symbolic link" : "lies",
                       reach_.root ? ", and outside --root" : ""),
           "if you trust the pack, name a folder that holds all its files, with --root DIR");
  }

  [[nodiscard]] std::string help_finding(const Link& link, const fs::path& path) const {
    std::error_code ignored;
    const fs::path beside = folder_of(found_.files[link.span.file].path) / link.path();
    if (fs::exists(beside, ignored) && lies_in(real_path(beside), folder_))
      return "paths start from the pack's folder, in a part too: write " + shown(beside);
    constexpr std::size_t most_compared = 2000;
    std::vector<std::string> names;
    for (fs::directory_iterator entry(folder_of(path), ignored), end; entry != end && names.size() < most_compared;
         entry.increment(ignored))
      names.push_back(entry->path().filename().string());
    std::ranges::sort(names);
    const auto meant = content::nearest(path.filename().generic_string(), {names.begin(), names.end()});
    return meant ? fmt::format("did you mean {}?", shown(folder_of(path) / *meant)) : "";
  }

  /// Whether the path names a plain file of a type that the link may name.
  bool is_readable(const Link& link, const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
      refuse(link, "there is no file " + shown(path), help_finding(link, path));
    } else if (error) {
      refuse_unreadable(link, path, error);
    } else if (fs::is_directory(status)) {
      refuse(link, shown(path) + " is a folder",
             link.is_base ? "" : "for the files in it, write " + shown(path / "*.json"));
    } else if (!fs::is_regular_file(status)) {
      refuse(link, shown(path) + " is not a plain file");
    } else if (type_of(path) == FileType::other || (link.is_base && type_of(path) != FileType::json)) {
      refuse(link, shown(path) + (link.is_base ? " is not a .json file" : " is neither JSON nor CSV"),
             link.is_base ? "" : "a part ends in .json, .jsonc, .csv, .tsv or .txt; save a workbook's sheet as CSV");
    } else {
      return true;
    }
    return false;
  }

  bool is_new(const Link& link, const fs::path& path) {
    const auto [before, is_first] = named_.try_emplace(real_path(path), Naming{found_.files.size(), link.span});
    if (is_first) return true;
    const auto start = std::ranges::find(chain_, before->second.file);
    if (start == chain_.end()) {
      refuse(link, shown(path) + " is included twice", "remove one, or narrow the glob");
      found_.bad_links.back().first = before->second.span;
      return false;
    }
    std::string circle;
    for (auto file = start; file != chain_.end(); ++file) circle += shown(found_.files[*file].path) + " -> ";
    refuse(link, "the files go round in a circle: " + circle + shown(path), "remove one of these links", Fault::cycle);
    return false;
  }

  /// Adds the file, or says why not.
  bool open(const Link& link, const fs::path& path) {
    if (++opened_ >= most_files) refuse_size(link, fmt::format("the pack has more than {} files", most_files));
    if (chain_.size() > most_depth)
      refuse_size(link, fmt::format("parts and bases are nested more than {} deep", most_depth));
    if (is_over_limit_) return false;
    if (!real_path(path).empty() && !may_read(path, link.is_base)) {
      refuse_outside(link, path);
      return false;
    }
    if (!is_readable(link, path) || !is_new(link, path)) return false;
    std::error_code error;
    std::string bytes = read_bytes(path, error);
    if (error) refuse_unreadable(link, path, error);
    bytes_ += bytes.size();
    if (bytes_ > content::capacity::file_bytes)
      refuse_size(link, fmt::format("with {}, the pack's files are larger than {} MiB", shown(path),
                                    content::capacity::file_bytes >> 20U));
    if (error || is_over_limit_) return false;
    found_.files.push_back({path.generic_string(), std::move(bytes), layer_, type_of(path) == FileType::sheet});
    return true;
  }

  /// Takes back the file that was just opened, so that nothing in it is quoted or joined.
  void forget_last(std::size_t bad_links_before) {
    named_.erase(real_path(found_.files.back().path));
    found_.files.pop_back();
    found_.bad_links.resize(bad_links_before);
  }

  void add_part(const Link& link, const fs::path& path) {
    if (!open(link, path) || found_.files.back().is_sheet) return;
    const std::size_t part = found_.files.size() - 1;
    const std::size_t bad_links = found_.bad_links.size();
    const Links links = links_in(part);
    if (links.has_format == true) {
      forget_last(bad_links);
      refuse(link, shown(path) + " has `format`, so it is a whole pack and not a part",
             "remove its `format`, or narrow the glob; to add to a whole pack, name it in `base`");
      return;
    }
    if (links.base) refuse(*links.base, "a part cannot have a `base`", "move it to the pack's own file");
    chain_.push_back(part);
    for (const Link& inner : links.includes) include(inner);
    chain_.pop_back();
  }

  void include(const Link& link) {
    if (is_over_limit_) return;
    const fs::path path = (folder_ / link.path()).lexically_normal();
    if (!is_glob(link.text)) return add_part(link, path);
    if (!may_read(path, false)) return refuse_outside(link, path);
    GlobSearch search{[&](const fs::path& folder) { return may_read(folder, false); }, names_left_};
    search.run(folder_, link.path());
    names_left_ = search.names_left;
    // `*.json` means the files beside the one that says so.
    search.matches.erase(fs::path(found_.files[link.span.file].path).lexically_normal().generic_string());
    if (names_left_ == 0) {
      refuse_size(link, fmt::format("the globs search more than {} names", most_names_searched));
    } else if (search.failure) {
      refuse_unreadable(link, search.refused, search.failure);
    } else if (!search.refused.empty()) {
      refuse_outside(link, search.refused);
    } else if (search.matches.empty()) {
      refuse(link, ticked(link.text) + " matches no file", "paths start from the pack's folder");
    }
    for (const std::string& match : search.matches) add_part(link, match);
  }

  /// Gives no links if the base cannot be used.
  Links open_base(const Link& link) {
    const fs::path path = (folder_ / link.path()).lexically_normal();
    if (!open(link, path)) return {};
    const std::size_t bad_links = found_.bad_links.size();
    Links links = links_in(found_.files.size() - 1);
    if (links.has_format != false) return links;
    forget_last(bad_links);
    refuse(link, shown(path) + " has no `format`, so it is not a whole pack", "a part belongs in `include`");
    return {};
  }

  struct Naming {
    std::size_t file = 0;
    Span span;
  };

  PackFiles found_;
  const Reach& reach_;
  fs::path folder_; ///< of the present layer's pack
  std::size_t layer_ = 0;
  std::vector<std::size_t> chain_;   ///< the files whose links lead to the present one
  std::map<fs::path, Naming> named_; ///< by real path
  std::size_t opened_ = 0;
  std::size_t bytes_ = 0;
  std::size_t names_left_ = most_names_searched;
  bool is_over_limit_ = false;
};

} // namespace

PackFiles gather(File pack, const Reach& reach) { return Gatherer(std::move(pack), reach).run(); }

} // namespace muster::parts
