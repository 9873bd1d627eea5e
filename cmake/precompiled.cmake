# Precompiled headers. A header fits only the targets that are compiled with its own options, so each kind of target
# has one, and a target gets the header of its kind. -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON turns them off.

set(common_headers <algorithm> <array> <cmath> <filesystem> <fstream> <functional> <map> <memory> <optional> <set> <span>
                   <sstream> <string> <variant> <vector> <fmt/format.h> <fmt/ranges.h>
                   "${PROJECT_SOURCE_DIR}/rules/step.hpp")

# muster_precompile(KIND HEADER...) makes muster_pch_KIND from the common headers and these.
function(muster_precompile kind)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(muster_pch_${kind} OBJECT "${PROJECT_BINARY_DIR}/empty.cpp")
  target_precompile_headers(muster_pch_${kind} PRIVATE ${common_headers} ${ARGN})
  target_link_libraries(muster_pch_${kind} PRIVATE fmt::fmt)
  muster_warnings(muster_pch_${kind})
endfunction()

muster_precompile(optimised)
muster_precompile(cold)
target_compile_options(muster_pch_cold PRIVATE ${MUSTER_COLD_FLAGS})
muster_embeddable(muster_pch_optimised muster_pch_cold)

if(MUSTER_PARTS STREQUAL "all")
  muster_precompile(unoptimised <gmock/gmock.h> <nlohmann/json.hpp>)
  target_link_libraries(muster_pch_unoptimised PRIVATE GTest::gmock)
  target_compile_options(muster_pch_unoptimised PRIVATE -O0)
endif()

get_property(targets GLOBAL PROPERTY muster_targets)
get_property(cold GLOBAL PROPERTY muster_cold_targets)
foreach(target IN LISTS targets)
  get_target_property(options ${target} COMPILE_OPTIONS)
  get_target_property(type ${target} TYPE)
  get_target_property(libraries ${target} LINK_LIBRARIES)
  if(MUSTER_FMT IN_LIST libraries) # the precompiled headers only declare fmt's functions
    muster_embeddable(${target})
    continue()
  endif()
  if("-O0" IN_LIST options)
    target_precompile_headers(${target} REUSE_FROM muster_pch_unoptimised)
    target_link_libraries(${target} PRIVATE GTest::gmock)
  elseif(NOT type STREQUAL "EXECUTABLE") # these headers are built with -fPIC, and programs with -fPIE
    set(kind optimised)
    if(target IN_LIST cold)
      set(kind cold)
    endif()
    target_precompile_headers(${target} REUSE_FROM muster_pch_${kind})
    muster_embeddable(${target})
  endif()
  # Only fmt's definitions: the libraries that a game links must not come to need fmt itself.
  target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:fmt::fmt,INTERFACE_COMPILE_DEFINITIONS>)
endforeach()
