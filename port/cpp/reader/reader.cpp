#include "port/include/muster/reader.hpp"

#include "content/document.hpp"
#include "content/render.hpp"

namespace muster {

Loaded<Pack> load_pack(std::string_view bytes, std::string_view name) {
  content::Reading reading = content::read_pack(bytes);
  if (reading.document) return {.value = std::move(reading.document->pack)};
  const content::LineIndex lines(reading.text);
  std::string error;
  for (const content::Finding& finding : reading.findings) error += content::render(finding, name, lines, false);
  return {.error = std::move(error)};
}

} // namespace muster
