muster_program(muster main muster_cli)
if(MINGW)
  enable_language(RC)
  target_sources(muster PRIVATE main/muster.rc)
elseif(WIN32)
  target_sources(muster PRIVATE main/muster.manifest)
endif()

muster_library(cli SOURCES . PUBLIC muster_parts muster_platform muster_solver muster_properties
               PRIVATE muster_audit muster_conformance muster_page muster_quick muster_statistics
                       CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
target_compile_definitions(muster_cli PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
muster_cold(muster_cli)
muster_one_unit(muster_cli)
# CLI11 is slow to optimise, and runs once.
muster_optimise("arguments.cpp;completion.cpp" -O0)
