# Every dependency is a system package; `./dev` installs them on Debian.

if(MUSTER_PARTS STREQUAL "rules")
  return()
endif()

# A game may bring its own copies of these two.
if(NOT TARGET fmt::fmt-header-only)
  find_package(fmt REQUIRED)
endif()
if(NOT TARGET nlohmann_json::nlohmann_json)
  find_package(nlohmann_json 3.11 REQUIRED)
endif()
if(NOT TARGET muster_rapidjson)
  # Only its headers are used, and its own CMake file defines no target.
  find_path(MUSTER_RAPIDJSON_DIR rapidjson/encodedstream.h DOC "The folder that holds rapidjson/")
  if(NOT MUSTER_RAPIDJSON_DIR)
    message(FATAL_ERROR "Muster's pack reader needs the headers of RapidJSON (in Debian, rapidjson-dev). "
                        "Install them, or set MUSTER_RAPIDJSON_DIR to the folder that holds rapidjson/.")
  endif()
  add_library(muster_rapidjson INTERFACE IMPORTED)
  target_include_directories(muster_rapidjson INTERFACE "${MUSTER_RAPIDJSON_DIR}")
endif()
# The libraries that a game links hold their own copy of fmt. It is slower to compile, but the game has no other library to ship.
set(MUSTER_FMT $<BUILD_INTERFACE:fmt::fmt-header-only>)
if(MUSTER_PARTS STREQUAL "libraries")
  return()
endif()

find_package(benchmark REQUIRED)
find_package(Boost CONFIG REQUIRED) # only the headers of Boost.Math
find_package(CLI11 REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

# Debian's Z3 has a pkg-config file and no CMake one.
find_package(PkgConfig REQUIRED)
pkg_check_modules(Z3 REQUIRED IMPORTED_TARGET z3)

# libcsv has neither.
find_path(MUSTER_CSV_DIR csv.h REQUIRED)
find_library(MUSTER_CSV_LIBRARY csv REQUIRED)

# engine/stage needs these.
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
find_package(Recast REQUIRED)
pkg_check_modules(Bullet REQUIRED IMPORTED_TARGET bullet)
find_package(assimp CONFIG REQUIRED)
