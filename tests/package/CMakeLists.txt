# Tests of what a game takes away, each from outside: C, C#, an installation, and a subproject.

enable_language(C)
add_executable(c_api_test ../port/c_api_test.c)
set_target_properties(c_api_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
muster_warnings(c_api_test)
target_link_libraries(c_api_test PRIVATE muster::c)
add_test(NAME CApi.FromC COMMAND c_api_test)

# This target only tells clang-tidy the example's flags. The tests below build the example as a game would.
add_executable(game_loop EXCLUDE_FROM_ALL ../../examples/game_loop/main.cpp)
target_link_libraries(game_loop PRIVATE muster::rules)

# These tests build or run programs without the sanitizers, which cannot load or link a sanitized library.
if(MUSTER_SANITIZE)
  return()
endif()

set(scripts "${PROJECT_SOURCE_DIR}/tests")
add_test(NAME Unity.Reference COMMAND "${scripts}/port/unity.sh" $<TARGET_FILE:muster> $<TARGET_FILE_DIR:muster_port_c>)
add_test(NAME Unity.Patches COMMAND "${scripts}/port/patches.sh" $<TARGET_FILE:muster> $<TARGET_FILE_DIR:muster_port_c> $<TARGET_FILE:print_patches>)
add_test(NAME Unity.Snapshots COMMAND "${scripts}/port/snapshots.sh" $<TARGET_FILE:muster> $<TARGET_FILE_DIR:muster_port_c>)
add_test(NAME CApi.Symbols COMMAND "${scripts}/port/symbols.sh" $<TARGET_FILE:muster_port_c>)
add_test(NAME Unity.Director COMMAND "${scripts}/port/director.sh" $<TARGET_FILE:muster>)
add_test(NAME Unity.Host COMMAND "${scripts}/port/host.sh" $<TARGET_FILE:muster>)
add_test(NAME Unity.ReleasedSample COMMAND "${scripts}/port/released_sample.sh" $<TARGET_FILE:muster>)
add_test(NAME Unity.PlantedFaults COMMAND "${scripts}/port/director.sh" $<TARGET_FILE:muster> "${scripts}/port/faults.txt")
add_test(NAME Package.Installed COMMAND "${scripts}/package/installed.sh" "${PROJECT_BINARY_DIR}")
add_test(NAME Package.Fetched COMMAND "${scripts}/package/fetched.sh" $<TARGET_FILE:muster>)
add_test(NAME Dev.OtherSystems COMMAND "${scripts}/portable/dev.sh")
