muster_library(snapshot SOURCES snapshot PUBLIC muster_rules)
if(MUSTER_PARTS STREQUAL "rules")
  return()
endif()

# The C API calls only these files. They are a library of their own, so that it needs nothing that the rest of trace/ does.
muster_library(messages SOURCES trace/read.cpp trace/reading.cpp trace/write.cpp trace/run.cpp
               PUBLIC muster_rules PRIVATE muster_content ${MUSTER_FMT} nlohmann_json::nlohmann_json)
if(MUSTER_PARTS STREQUAL "libraries")
  return()
endif()

muster_library(trace SOURCES trace PUBLIC muster_messages
               PRIVATE muster_content fmt::fmt nlohmann_json::nlohmann_json ZLIB::ZLIB)

muster_library(page SOURCES page PUBLIC muster_trace PRIVATE muster_content fmt::fmt nlohmann_json::nlohmann_json)
muster_library(stage SOURCES stage PUBLIC muster_rules
               PRIVATE muster_recast muster_bullet assimp::assimp fmt::fmt
                       nlohmann_json::nlohmann_json)
file(GLOB web_files CONFIGURE_DEPENDS page/web/*)
add_custom_command(OUTPUT web.cpp DEPENDS page/embed.cmake ${web_files}
                   COMMAND "${CMAKE_COMMAND}" -DOUTPUT=web.cpp -P "${CMAKE_CURRENT_SOURCE_DIR}/page/embed.cmake")
target_sources(muster_page PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/web.cpp")
muster_cold(muster_page)
# The JSON library is slow to optimise, and this file uses it once.
muster_optimise(page/about.cpp -O0)
muster_library(sim SOURCES sim PUBLIC muster_trace muster_stage PRIVATE muster_content muster_statistics fmt::fmt)
muster_library(quick SOURCES quick PUBLIC muster_sim)
muster_library(statistics SOURCES statistics PUBLIC muster_rules PRIVATE muster_boost_math)
muster_cold(muster_statistics)
