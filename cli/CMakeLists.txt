muster_library(cli FOLDERS . card commands diff explain formats sim PUBLIC muster_solver muster_properties
               PRIVATE muster_conformance muster_page muster_sim CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
set_source_files_properties(arguments.cpp formats/sarif.cpp PROPERTIES
  COMPILE_DEFINITIONS "MUSTER_VERSION=\"${PROJECT_VERSION}\"")
# CLI11 is slow to optimise, and runs once.
muster_optimise(arguments.cpp -O0)

add_executable(muster)
muster_sources(muster main)
target_link_libraries(muster PRIVATE muster_cli)
