# Every dependency is a system package. `./dev` installs them with apt, and vcpkg.json lists them for vcpkg.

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

# muster_find(NAME HEADER FOLDER LIBRARY...) makes the target muster_NAME, for a library that has no CMake file of its own
# in Debian. The header may be in that folder of an include path. Each LIBRARY lists its names, as in "z3|libz3".
function(muster_find name header folder)
  find_path(MUSTER_${name}_DIR ${header} PATH_SUFFIXES ${folder} REQUIRED)
  add_library(muster_${name} INTERFACE IMPORTED)
  target_include_directories(muster_${name} INTERFACE "${MUSTER_${name}_DIR}")
  foreach(library IN LISTS ARGN)
    string(REPLACE "|" ";" names "${library}")
    list(GET names 0 first)
    find_library(MUSTER_${first}_LIBRARY NAMES ${names} REQUIRED)
    target_link_libraries(muster_${name} INTERFACE "${MUSTER_${first}_LIBRARY}")
  endforeach()
endfunction()

find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
if(WIN32)
  find_package(reproc REQUIRED)
endif()
if(TARGET muster_z3) # cmake/mingw.cmake has stood in for the rest
  return()
endif()

find_package(assimp CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
if(NOT TARGET rapidcheck)
  find_package(rapidcheck REQUIRED)
endif()
muster_find(boost_math boost/math/distributions.hpp "")
muster_find(bullet btBulletCollisionCommon.h bullet BulletCollision LinearMath)
muster_find(csv csv.h "" "csv|libcsv")
muster_find(recast Recast.h recastnavigation DetourCrowd Detour Recast)
muster_find(z3 z3.h z3 "z3|libz3")
