# How every target of the project is built.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON) # for clang-tidy
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

if(MUSTER_SANITIZE)
  # Without no-recover, undefined behaviour prints a line and the test still passes.
  # _GLIBCXX_ASSERTIONS checks indexes; _GLIBCXX_DEBUG would change the layouts that RapidCheck was built with.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

# Gives `target` every source file in the named folders, which are relative to the calling CMakeLists.txt.
function(muster_sources target)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
  # Structs are filled in by name, and the fields left out keep their defaults on purpose.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
                                           -Wno-missing-field-initializers $<$<BOOL:${MUSTER_WERROR}>:-Werror>)
endfunction()

# muster_library(NAME FOLDERS ... PUBLIC ... PRIVATE ...) makes the static library muster_NAME.
function(muster_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;PUBLIC;PRIVATE")
  add_library(muster_${name} STATIC)
  muster_sources(muster_${name} ${arg_FOLDERS})
  target_link_libraries(muster_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# These libraries end up inside a game's own, or the C API's, which should not export what is in them.
function(muster_embeddable)
  set_target_properties(${ARGN} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
endfunction()
