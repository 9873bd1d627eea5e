# How every target of the project is built.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

if(MUSTER_PARTS STREQUAL "all")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON) # for clang-tidy
else()
  # Nobody edits the sources in such a build, and one file for each library compiles several times faster.
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
  # The game may have turned exceptions off for its own code. None gets out to it.
  add_compile_options($<IF:$<BOOL:${MSVC}>,/EHsc,-fexceptions>)
endif()

if(MUSTER_SANITIZE)
  # Without no-recover, undefined behaviour prints a line and the test still passes.
  # _GLIBCXX_ASSERTIONS checks indexes; _GLIBCXX_DEBUG would change the layouts that RapidCheck was built with.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

function(muster_warnings target)
  if(NOT MSVC)
    # Structs are filled in by name, and the fields left out keep their defaults on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
                                             -Wno-missing-field-initializers $<$<BOOL:${MUSTER_WERROR}>:-Werror>)
  endif()
endfunction()

# muster_sources(TARGET FOLDER... [EXCEPT FILE...]) gives the target every source file in the folders.
# Both are relative to the calling CMakeLists.txt.
function(muster_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXCEPT")
  foreach(folder IN LISTS arg_UNPARSED_ARGUMENTS)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${folder}/*.cpp")
    list(REMOVE_ITEM sources ${arg_EXCEPT} "")
    target_sources(${target} PRIVATE ${sources})
  endforeach()
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
  muster_warnings(${target})
endfunction()

# muster_optimise(FILE LEVEL) gives one file a level of its own, which no precompiled header fits.
function(muster_optimise file level)
  set_source_files_properties(${file} PROPERTIES COMPILE_OPTIONS ${level} SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# muster_library(NAME FOLDERS ... [EXCEPT ...] PUBLIC ... PRIVATE ...) makes the static library muster_NAME.
function(muster_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;EXCEPT;PUBLIC;PRIVATE")
  add_library(muster_${name} STATIC)
  muster_sources(muster_${name} ${arg_FOLDERS} EXCEPT ${arg_EXCEPT})
  target_link_libraries(muster_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
