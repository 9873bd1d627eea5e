# A project of its own, since everything in it is compiled by clang for libFuzzer. `./dev fuzz` builds and runs it.
cmake_minimum_required(VERSION 3.25)
project(muster_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=address,undefined)

cmake_path(SET root NORMALIZE "${PROJECT_SOURCE_DIR}/../..")
set(MUSTER_PARTS libraries CACHE STRING "")
add_subdirectory("${root}" muster EXCLUDE_FROM_ALL)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB trace CONFIGURE_DEPENDS "${root}/engine/trace/*.cpp")
list(FILTER trace EXCLUDE REGEX "/(read|reading|write|run)\\.cpp$") # muster_messages has these
add_library(support STATIC "${root}/tests/support/packs.cpp" ${trace})
target_compile_definitions(support PRIVATE MUSTER_SOURCE_DIR="${root}")
target_link_libraries(support PUBLIC muster_messages muster_snapshot muster_content fmt::fmt-header-only
                                     nlohmann_json::nlohmann_json ZLIB::ZLIB)

file(GLOB monitors CONFIGURE_DEPENDS "${root}/properties/monitors/*.cpp")
target_sources(support PRIVATE ${monitors})

foreach(target pack sheet trace snapshot)
  add_executable(fuzz_${target} ${target}.cpp)
  target_link_libraries(fuzz_${target} PRIVATE support -fsanitize=fuzzer)
endforeach()

file(GLOB_RECURSE parts CONFIGURE_DEPENDS "${root}/parts/*.cpp")
target_sources(fuzz_sheet PRIVATE ${parts})
target_link_libraries(fuzz_sheet PRIVATE csv)

# Assimp is the system's library: a crash in it is found, but its branches do not guide the search.
find_package(assimp CONFIG REQUIRED)
file(GLOB formats CONFIGURE_DEPENDS "${root}/engine/stage/formats/*.cpp")
add_executable(fuzz_mesh mesh.cpp ${formats} "${root}/engine/stage/load.cpp" "${root}/engine/stage/prepare.cpp")
set_target_properties(fuzz_mesh PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(fuzz_mesh PRIVATE "${root}")
target_compile_definitions(fuzz_mesh PRIVATE MUSTER_MESH_SAMPLES="${root}/tests/stage/meshes")
target_link_libraries(fuzz_mesh PRIVATE assimp::assimp fmt::fmt nlohmann_json::nlohmann_json -fsanitize=fuzzer)
