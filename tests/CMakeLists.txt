find_package(benchmark REQUIRED)
find_package(GTest REQUIRED GLOBAL)
include(GoogleTest)

# muster_test_program(FOLDER LIBRARY...) makes the program FOLDER_tests from the source files under tests/FOLDER.
function(muster_test_program folder)
  muster_program(${folder}_tests ${folder} ${ARGN} muster_test_support GTest::gmock GTest::gtest_main)
  # Tests compile in half the time unoptimised, and the libraries that they call are still optimised.
  target_compile_options(${folder}_tests PRIVATE -O0)
endfunction()

# muster_tests(FOLDER LIBRARY...) also gives ctest each test of that program.
function(muster_tests folder)
  muster_test_program(${folder} ${ARGN})
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

muster_library(test_support SOURCES support PUBLIC muster_content fmt::fmt)
target_compile_definitions(muster_test_support PRIVATE MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

muster_tests(rules muster_trace muster_monitors)
muster_tests(content nlohmann_json::nlohmann_json)
muster_tests(engine muster_trace)
muster_tests(properties muster_properties rapidcheck)
muster_tests(solver muster_solver muster_properties nlohmann_json::nlohmann_json)
muster_optimise(solver/exhaustive_test.cpp -O1) # this test runs a long search of its own
muster_tests(sim muster_quick muster_statistics muster_cli nlohmann_json::nlohmann_json)
muster_tests(cli muster_cli nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE MUSTER_PROGRAM="$<TARGET_FILE:muster>")
add_dependencies(cli_tests muster)
muster_tests(parts muster_cli nlohmann_json::nlohmann_json)
foreach(script review watch)
  add_test(NAME Parts.${script} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/parts/${script}.py" $<TARGET_FILE:muster>)
endforeach()
muster_tests(page muster_page muster_cli)
muster_library(patches SOURCES port/patches PUBLIC muster_snapshot muster_properties muster_content
               fmt::fmt rapidcheck nlohmann_json::nlohmann_json)
muster_program(print_patches port/print_patches muster_patches)
foreach(target muster_patches print_patches)
  target_compile_options(${target} PRIVATE -O0)
endforeach()
muster_tests(port muster::reader muster_patches)

muster_program(faulty_port conformance/faulty_port muster_conformance)
muster_tests(conformance muster_cli muster_conformance nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_compile_definitions(conformance_tests PRIVATE MUSTER_PROGRAM="$<TARGET_FILE:muster>"
                                                     FAULTY_PORT="$<TARGET_FILE:faulty_port>")
add_dependencies(conformance_tests muster faulty_port)

# ctest runs these as one test, so that each stage is built once.
muster_test_program(stage muster_stage)
target_compile_definitions(stage_tests PRIVATE MUSTER_MESH_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/stage/meshes")
add_test(NAME Stage COMMAND stage_tests)

muster_program(muster_soak soak muster_properties muster_test_support Threads::Threads)
add_test(NAME Soak.Briefly COMMAND muster_soak 400000)

muster_program(muster_bench bench muster_quick muster_properties muster_test_support benchmark::benchmark_main)
target_compile_definitions(muster_bench PRIVATE MUSTER_PROGRAM="$<TARGET_FILE:muster>")
add_dependencies(muster_bench muster)

muster_cold(muster_test_support faulty_port)

# The tests of rules/ again, linked with a copy of rules/ that is compiled with the sanitizers.
if(NOT MUSTER_SANITIZE)
  file(GLOB_RECURSE rules CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/rules/*.cpp")
  add_library(sanitized_rules OBJECT ${rules})
  set_target_properties(sanitized_rules PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 EXPORT_COMPILE_COMMANDS OFF)
  target_compile_options(sanitized_rules PRIVATE -O0 -g1 ${MUSTER_SANITIZERS})
  # The rules come first, so that the linker keeps their sanitized copy of each inline function.
  add_executable(sanitized_rules_tests $<TARGET_OBJECTS:sanitized_rules> $<TARGET_OBJECTS:rules_tests>)
  target_link_options(sanitized_rules_tests PRIVATE ${MUSTER_SANITIZERS})
  target_link_libraries(sanitized_rules_tests PRIVATE $<TARGET_PROPERTY:rules_tests,LINK_LIBRARIES>)
  add_test(NAME Sanitized.Rules COMMAND sanitized_rules_tests --gtest_brief=1)
  set_tests_properties(Sanitized.Rules PROPERTIES ENVIRONMENT MUSTER_FEW_DRAWS=1)
endif()

add_subdirectory(package)
include(mutants/tests.cmake)
include(fuzz/tests.cmake)
include(docs/tests.cmake)
