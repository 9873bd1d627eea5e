# `./dev mutants` plants the faults. The ordinary tests only check that each patch still applies.
muster_program(mutant_judge mutants muster_solver muster_properties muster_test_support)
muster_cold(mutant_judge)
# The programs that run.py links again with each fault.
add_custom_target(mutant_programs DEPENDS muster mutant_judge rules_tests solver_tests)

file(GLOB patches CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.patch")
foreach(patch IN LISTS patches)
  cmake_path(GET patch STEM name)
  add_test(NAME Mutant.${name}.Applies COMMAND git apply --check "${patch}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()
