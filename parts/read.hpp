// Reads a pack from its files. Nothing here touches the disk.
#pragma once

#include "content/document.hpp"
#include "files.hpp"

namespace muster::parts {

/// A file as the spans of findings point into it.
struct FileText {
  std::string path;
  std::string text{};
};

/// The pack's values as they are written, with its parts and its base joined in, and not yet checked.
struct Joined {
  std::vector<FileText> files;
  content::Report report;
  std::shared_ptr<content::json::ValueStore> values = std::make_shared<content::json::ValueStore>();
  content::json::Value* root = nullptr; ///< null if the report holds an error
};

Joined join_files(const PackFiles& pack);

/// For a pack that names other files, `text` is its bundle.
struct Reading : content::Reading {
  std::vector<FileText> files;
};

/// Reports all that is wrong with the pack. It never throws on bad content.
Reading read(const PackFiles& pack);

} // namespace muster::parts
