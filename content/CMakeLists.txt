# Apart, since it needs only the standard library: a game that builds only the rules loads its packs with this.
muster_library(compiled FOLDERS compiled PUBLIC muster_rules)
target_sources(muster_compiled PRIVATE compile.cpp json/writer.cpp)
if(MUSTER_PARTS STREQUAL "rules")
  return()
endif()

muster_library(content FOLDERS . json format resolve EXCEPT compile.cpp json/writer.cpp PUBLIC muster_compiled
               PRIVATE ${MUSTER_FMT} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
