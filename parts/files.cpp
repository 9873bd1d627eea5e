#include "files.hpp"

#include "content/capacity.hpp"
#include "content/json/parse.hpp"
#include "content/text.hpp"

#include <array>
#include <cerrno>
#include <fstream>

namespace muster::parts {

std::string read_bytes(const std::filesystem::path& path, std::error_code& error) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 65536> block{};
  while (file && bytes.size() <= content::capacity::file_bytes) {
    file.read(block.data(), block.size());
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
  }
  error = {!file.is_open() || file.bad() ? errno : 0, std::generic_category()};
  return bytes;
}

std::filesystem::path real_path(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
}

bool lies_in(const std::filesystem::path& real, const std::filesystem::path& folder) {
  const std::filesystem::path relative = real.lexically_relative(real_path(folder));
  return !relative.empty() && *relative.begin() != "..";
}

content::json::Value* parse_quietly(std::string_view bytes, content::json::ValueStore& values) {
  content::Report report;
  const std::string text = content::json::decode(bytes, report);
  return report.empty() ? content::json::parse(text, values, report) : nullptr;
}

FileType type_of(const std::filesystem::path& path) {
  const std::string extension = content::lower_case(path.extension().string());
  if (extension == ".json" || extension == ".jsonc") return FileType::json;
  // Excel's "Unicode Text" is a .txt.
  return extension == ".csv" || extension == ".tsv" || extension == ".txt" ? FileType::sheet : FileType::other;
}

} // namespace muster::parts
