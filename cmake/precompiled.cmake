# Precompiled headers, for the build that compiles every file on its own.
# For an editor that cannot read g++'s, configure with -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON.

# muster_precompile(NAME HEADERS ... FOR TARGET...) makes muster_pch_NAME, which must be given the options of the targets.
function(muster_precompile name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;FOR")
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(muster_pch_${name} OBJECT "${PROJECT_BINARY_DIR}/empty.cpp")
  target_precompile_headers(muster_pch_${name} PRIVATE ${arg_HEADERS})
  muster_warnings(muster_pch_${name})
  foreach(target IN LISTS arg_FOR)
    target_precompile_headers(${target} REUSE_FROM muster_pch_${name})
  endforeach()
endfunction()

set(standard <algorithm> <array> <functional> <map> <memory> <optional> <set> <span> <string> <variant> <vector>)
set(common ${standard} <cmath> <filesystem> <fstream> <sstream> <fmt/format.h> "${PROJECT_SOURCE_DIR}/rules/step.hpp")

muster_precompile(embedded HEADERS ${standard} FOR muster_rules muster_compiled muster_content muster_snapshot muster_trace)
muster_embeddable(muster_pch_embedded)

muster_precompile(tools HEADERS ${common}
                  FOR muster_page muster_stage muster_sim muster_monitors muster_properties muster_conformance muster_solver
                      muster_cli muster_test_support muster_bench muster_soak)
target_link_libraries(muster_pch_tools PRIVATE fmt::fmt)

muster_precompile(tests HEADERS ${common} <gmock/gmock.h>
                  FOR rules_tests content_tests engine_tests properties_tests solver_tests sim_tests cli_tests page_tests
                      conformance_tests stage_tests)
target_link_libraries(muster_pch_tests PRIVATE fmt::fmt GTest::gmock)
target_compile_options(muster_pch_tests PRIVATE -O0)
