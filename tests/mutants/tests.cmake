# `./dev mutants` plants the faults. The ordinary tests only see that each patch still applies.
add_executable(mutant_judge)
muster_sources(mutant_judge mutants)
target_link_libraries(mutant_judge PRIVATE muster_solver muster_properties muster_test_support)

file(GLOB patches CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.patch")
foreach(patch IN LISTS patches)
  cmake_path(GET patch STEM name)
  add_test(NAME Mutant.${name}.Applies COMMAND git apply --check "${patch}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()
