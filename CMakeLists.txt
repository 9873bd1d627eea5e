cmake_minimum_required(VERSION 3.25)
project(muster VERSION 0.1.0 LANGUAGES CXX)

option(MUSTER_WERROR "Treat the compiler's warnings as errors" OFF)
option(MUSTER_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/targets.cmake)
include(cmake/dependencies.cmake)

# A folder may include only those above it.
add_subdirectory(rules)
add_subdirectory(content)
add_subdirectory(engine)
add_subdirectory(properties)
add_subdirectory(solver)
add_subdirectory(cli)
muster_embeddable(muster_rules muster_content muster_trace)

enable_testing()
add_subdirectory(tests)
