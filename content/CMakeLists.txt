# This library needs only the standard library, so a game that builds only the rules can load its packs.
muster_library(compiled SOURCES compiled format json/writer.cpp PUBLIC muster_rules)
muster_cold(muster_compiled)
muster_one_unit(muster_compiled)
if(MUSTER_PARTS STREQUAL "rules")
  return()
endif()

muster_library(content SOURCES . PUBLIC muster_compiled
               PRIVATE ${MUSTER_FMT} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:muster_rapidjson>)
muster_cold(muster_content)
muster_one_unit(muster_content)
