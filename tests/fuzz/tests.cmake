# The ordinary build compiles the fuzz targets too, so that they keep up with the code.
muster_program(fuzz_seeds fuzz/seeds.cpp)
add_library(fuzz_targets OBJECT)
muster_sources(fuzz_targets fuzz)
set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD OFF) # each file defines libFuzzer's entry point
foreach(target fuzz_targets fuzz_seeds)
  target_link_libraries(${target} PRIVATE muster_parts muster_properties muster_snapshot muster_test_support)
  target_compile_options(${target} PRIVATE -O0)
endforeach()
target_compile_definitions(fuzz_targets PRIVATE MUSTER_MESH_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/stage/meshes")
