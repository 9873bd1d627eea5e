cmake_minimum_required(VERSION 3.25)
project(muster VERSION 0.1.0 DESCRIPTION "An enemy spawn director, and a checker for its content" LANGUAGES CXX)

option(MUSTER_WERROR "Treat the compiler's warnings as errors" OFF)
option(MUSTER_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

#   rules      muster::rules, which needs only a compiler
#   libraries  also muster::reader and muster::c, which need the headers of fmt, nlohmann/json and RapidJSON
#   all        also the program and the tests
if(PROJECT_IS_TOP_LEVEL)
  set(default_parts all)
else()
  set(default_parts rules)
endif()
set(MUSTER_PARTS ${default_parts} CACHE STRING "What to build: rules, libraries or all")
if(NOT MUSTER_PARTS MATCHES "^(rules|libraries|all)$")
  message(FATAL_ERROR "MUSTER_PARTS is `${MUSTER_PARTS}`, and must be `rules`, `libraries` or `all`")
endif()

include(cmake/targets.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(rules)
add_subdirectory(content)
add_subdirectory(engine)
if(MUSTER_PARTS STREQUAL "all")
  add_subdirectory(cli) # Ninja builds in this order, and cli/ takes the longest
  add_subdirectory(parts)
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
  include(cmake/precompiled.cmake)
  include(cmake/link_order.cmake)
endif()
