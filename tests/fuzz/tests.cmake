# The ordinary build compiles the targets too, so that they keep up with the code.
add_library(fuzz_targets OBJECT fuzz/pack.cpp fuzz/snapshot.cpp fuzz/trace.cpp)
add_executable(fuzz_seeds fuzz/seeds.cpp)
foreach(target fuzz_targets fuzz_seeds)
  muster_sources(${target})
  target_link_libraries(${target} PRIVATE muster_properties muster_snapshot muster_test_support)
  target_compile_options(${target} PRIVATE -O0)
endforeach()
