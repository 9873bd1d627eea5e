# `./dev mutants` plants the faults. The ordinary tests only see that each patch still applies.
muster_program(mutant_judge mutants muster_solver muster_properties muster_test_support)
muster_cold(mutant_judge)

file(GLOB patches CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.patch")
foreach(patch IN LISTS patches)
  cmake_path(GET patch STEM name)
  add_test(NAME Mutant.${name}.Applies COMMAND git apply --check "${patch}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()
