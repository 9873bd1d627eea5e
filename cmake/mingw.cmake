# Cross-compiles for 64-bit Windows with Debian's MinGW.
# The preset's -O1 is also the quickest build: at -O0 MinGW's ar and ld take minutes over the functions that were not inlined.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(ZLIB_USE_STATIC_LIBS ON)
set(ZLIB_ROOT /usr/x86_64-w64-mingw32)

# Debian has only the headers of these libraries for Windows. It keeps them among Linux's own, so look there last.
# The C API needs no more. The program is linked with holes where it calls Z3, RapidCheck, Recast, Bullet, Assimp or libcsv.
if(NOT TARGET fmt::fmt)
  foreach(library fmt::fmt fmt::fmt-header-only nlohmann_json::nlohmann_json CLI11::CLI11 muster_boost_math assimp::assimp
                  rapidcheck muster_rapidjson muster_bullet muster_csv muster_recast muster_z3)
    add_library(${library} INTERFACE IMPORTED)
  endforeach()
  set(CMAKE_CXX_FLAGS_INIT
      "-DFMT_HEADER_ONLY=1 -idirafter/usr/include -idirafter/usr/include/bullet -idirafter/usr/include/recastnavigation")
endif()
