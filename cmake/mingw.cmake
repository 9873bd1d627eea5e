# Cross-compiles for 64-bit Windows with Debian's MinGW.
# The preset's -O1 is also the quickest build: at -O0 MinGW's ar and ld take minutes over the functions that were not inlined.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-win32)

# The headers of fmt, nlohmann/json and RapidJSON suit any system. Debian keeps them among Linux's own, so look there last.
if(NOT TARGET fmt::fmt-header-only)
  add_library(fmt::fmt-header-only INTERFACE IMPORTED)
  add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
  add_library(muster_rapidjson INTERFACE IMPORTED)
  set_target_properties(fmt::fmt-header-only nlohmann_json::nlohmann_json muster_rapidjson PROPERTIES
                        INTERFACE_COMPILE_OPTIONS "-idirafter/usr/include" INTERFACE_COMPILE_DEFINITIONS FMT_HEADER_ONLY=1)
endif()
