cmake_minimum_required(VERSION 3.25)
project(muster VERSION 0.1.0 DESCRIPTION "An enemy spawn director, and a checker for its content" LANGUAGES CXX)

option(MUSTER_WERROR "Treat the compiler's warnings as errors" OFF)
option(MUSTER_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

#   rules      muster::rules, which needs only a compiler
#   libraries  also muster::reader and muster::c, which need the headers of fmt, nlohmann/json and RapidJSON
#   program    also the `muster` command
#   all        also the tests, which need GoogleTest and Google Benchmark
if(NOT PROJECT_IS_TOP_LEVEL)
  set(default_parts rules)
elseif(DEFINED BUILD_TESTING AND NOT BUILD_TESTING)
  set(default_parts program)
else()
  set(default_parts all)
endif()
set(MUSTER_PARTS ${default_parts} CACHE STRING "What to build: rules, libraries, program or all")
if(NOT MUSTER_PARTS MATCHES "^(rules|libraries|program|all)$")
  message(FATAL_ERROR "MUSTER_PARTS is `${MUSTER_PARTS}`, and must be `rules`, `libraries`, `program` or `all`")
endif()
string(REGEX MATCH "program|all" MUSTER_HAS_PROGRAM "${MUSTER_PARTS}")

include(cmake/targets.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(rules)
add_subdirectory(content)
add_subdirectory(engine)
if(MUSTER_HAS_PROGRAM)
  add_subdirectory(cli) # Ninja builds in this order, and cli/ takes the longest
  add_subdirectory(parts)
  add_subdirectory(platform)
  add_subdirectory(properties)
  add_subdirectory(solver)
endif()
add_subdirectory(port)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
endif()
if(MUSTER_PARTS STREQUAL "all")
  enable_testing()
  add_subdirectory(tests)
endif()
if(MUSTER_HAS_PROGRAM)
  include(cmake/precompiled.cmake)
  include(cmake/link_order.cmake)
endif()
