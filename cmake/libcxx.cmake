# Debian's nearest thing to a Mac: clang 16 with libc++, a little older than Xcode 16's, and macOS's integer types.

set(CMAKE_CXX_COMPILER clang++-16)
set(CMAKE_CXX_FLAGS_INIT "-stdlib=libc++ -DFMT_HEADER_ONLY=1 -include \"${CMAKE_CURRENT_LIST_DIR}/../tests/portable/apple_integers.h\"")

# Debian's RapidCheck is built for libstdc++, so the program is linked with holes where it calls that.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-no-pie -Wl,--warn-unresolved-symbols")
if(NOT TARGET rapidcheck)
  add_library(rapidcheck INTERFACE IMPORTED)
endif()
