#include "hashes.hpp"

#include "content/json/parse.hpp"
#include "rules/hash.hpp"

#include <fmt/format.h>

namespace muster::cli {
namespace {

/// The value's keys and literals.
std::string outline_of(const content::json::Value& value) {
  std::string text = fmt::format("{}:{}:{};", value.key, value.text, value.children.size());
  for (const content::json::Value* child : value.children) text += outline_of(*child);
  return text;
}

} // namespace

std::string hash_of(std::string_view text) { return fmt::format("{:016x}", fnv1a(text)); }

std::string checks_hash(std::string_view pack_text) {
  content::json::ValueStore values;
  content::Report report;
  const content::json::Value* root = content::json::parse(pack_text, values, report);
  std::string outline;
  for (const char* key : {"expect", "waive", "warn"}) {
    if (const content::json::Value* value = root != nullptr ? root->find(key) : nullptr) outline += outline_of(*value);
  }
  return hash_of(outline);
}

} // namespace muster::cli
