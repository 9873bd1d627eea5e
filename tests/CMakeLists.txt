include(GoogleTest)

# muster_tests(FOLDER LIBRARY...) makes the program FOLDER_tests from every source file in tests/FOLDER.
function(muster_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests)
  muster_sources(${folder}_tests ${folder})
  target_link_libraries(${folder}_tests PRIVATE ${ARGN} muster_test_support GTest::gmock GTest::gtest_main)
  # Test bodies compile in half the time unoptimised, and what they call is optimised all the same.
  target_compile_options(${folder}_tests PRIVATE -O0)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

muster_library(test_support FOLDERS support PUBLIC muster_content fmt::fmt)
target_compile_definitions(muster_test_support PRIVATE MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

muster_tests(rules muster_trace muster_monitors)
muster_tests(content nlohmann_json::nlohmann_json)
muster_tests(engine muster_trace)
muster_tests(properties muster_properties rapidcheck)
muster_tests(solver muster_solver muster_properties)
muster_optimise(solver/exhaustive_test.cpp -O1) # it does its own searching
muster_tests(sim muster_sim muster_cli nlohmann_json::nlohmann_json)
muster_tests(cli muster_cli nlohmann_json::nlohmann_json)
muster_tests(page muster_page muster_cli)

add_executable(faulty_port)
muster_sources(faulty_port conformance/faulty_port)
target_link_libraries(faulty_port PRIVATE muster_conformance)
add_executable(print_vectors EXCLUDE_FROM_ALL)
muster_sources(print_vectors conformance/print_vectors)
target_link_libraries(print_vectors PRIVATE muster_vectors)
muster_tests(conformance muster_cli muster_conformance nlohmann_json::nlohmann_json)
target_compile_definitions(conformance_tests PRIVATE MUSTER_PROGRAM="$<TARGET_FILE:muster>"
                                                     FAULTY_PORT="$<TARGET_FILE:faulty_port>")
add_dependencies(conformance_tests muster faulty_port)

# One test to ctest, so that each stage is built once.
add_executable(stage_tests)
muster_sources(stage_tests stage)
target_link_libraries(stage_tests PRIVATE muster_stage fmt::fmt GTest::gtest_main)
target_compile_options(stage_tests PRIVATE -O0)
add_test(NAME Stage COMMAND stage_tests)

muster_tests(port muster::reader muster_snapshot muster_properties)
include(package/tests.cmake)
include(mutants/tests.cmake)
include(fuzz/tests.cmake)
include(docs/tests.cmake)

add_executable(muster_soak)
muster_sources(muster_soak soak)
target_link_libraries(muster_soak PRIVATE muster_properties muster_test_support Threads::Threads)
add_test(NAME Soak.Briefly COMMAND muster_soak 400000)

add_executable(muster_bench)
muster_sources(muster_bench bench)
target_link_libraries(muster_bench PRIVATE muster_sim muster_properties muster_test_support benchmark::benchmark_main)
target_compile_definitions(muster_bench PRIVATE MUSTER_PROGRAM="$<TARGET_FILE:muster>")
add_dependencies(muster_bench muster)
