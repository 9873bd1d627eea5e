# How every target of the project is built.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF) # there are none, and scanning turns unity builds off
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

if(MUSTER_HAS_PROGRAM)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON) # for editors, clang-tidy and the mutants
  set(default_unit file)
else()
  set(default_unit library)
  # The game may have turned exceptions off for its own code. Muster's code needs them, but lets none reach the game.
  add_compile_options($<IF:$<BOOL:${MSVC}>,/EHsc,-fexceptions>)
endif()

if(MSVC)
  add_compile_options(/utf-8 /bigobj /Zc:preprocessor /Zc:__cplusplus)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
  add_link_options(/STACK:8388608) # as on Linux, where Windows gives 1 MiB
elseif(MINGW)
  add_compile_options(-Wa,-mbig-obj)
  add_link_options(LINKER:--stack,8388608)
endif()
if(WIN32)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
endif()

# Most of a file's compile time goes on headers and templates that its neighbours use too, so compiling many files as one
# unit is several times quicker. The files of a unit must not define the same private name.
set(MUSTER_UNIT ${default_unit} CACHE STRING "What the compiler is given at a time: file, folder or library")
if(NOT MUSTER_UNIT MATCHES "^(file|folder|library)$")
  message(FATAL_ERROR "MUSTER_UNIT is `${MUSTER_UNIT}`, and must be `file`, `folder` or `library`")
endif()

set(MUSTER_COLD_FLAGS "" CACHE STRING "Extra compiler flags for code in which the program spends little time")

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT MUSTER_UNIT STREQUAL "file")
  # g++ takes each file of a unit for a header, and would warn of the private types in it.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
  # g++ then collects its garbage only above 1 GB. By default it does so several times in each unit.
  add_compile_options(--param=ggc-min-heapsize=524288)
  # These passes take a sixth of the compile time at -O1, and gain little in cold code.
  if(MUSTER_COLD_FLAGS)
    list(APPEND MUSTER_COLD_FLAGS -fno-tree-pta -fno-ipa-modref -fno-inline-functions-called-once)
  endif()
endif()

# Without no-recover, undefined behaviour prints a line and the test still passes.
# _GLIBCXX_ASSERTIONS checks indexes; _GLIBCXX_DEBUG would change the layouts that RapidCheck was built with.
set(MUSTER_SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
if(MUSTER_SANITIZE)
  add_compile_options(${MUSTER_SANITIZERS})
  add_link_options(${MUSTER_SANITIZERS})
endif()

function(muster_warnings target)
  if(NOT MSVC)
    # Structs are filled in by name, and the fields left out keep their defaults on purpose.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
                                             -Wno-missing-field-initializers $<$<BOOL:${MUSTER_WERROR}>:-Werror>)
  endif()
endfunction()

# muster_sources(TARGET PATH...) gives the target each source file that is at or under a path, and that no earlier target
# has taken. So a new file or folder needs no change here. The paths are relative to the calling CMakeLists.txt.
function(muster_sources target)
  get_property(taken DIRECTORY PROPERTY taken_sources)
  foreach(path IN LISTS ARGN)
    if(path MATCHES "\\.cpp$")
      set(sources "${path}")
    else()
      file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "${path}/*.cpp")
    endif()
    list(REMOVE_ITEM sources ${taken} "")
    set_property(DIRECTORY APPEND PROPERTY taken_sources ${sources})
    target_sources(${target} PRIVATE ${sources})
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH folder)
      string(MAKE_C_IDENTIFIER "in/${folder}" unit)
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${unit})
    endforeach()
  endforeach()

  if(MUSTER_UNIT STREQUAL "folder")
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  elseif(MUSTER_UNIT STREQUAL "library")
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
  muster_warnings(${target})
  set_property(GLOBAL APPEND PROPERTY muster_targets ${target})
endfunction()

# muster_cold(TARGET...) marks code in which the program spends little time, so that a preset can optimise it less.
function(muster_cold)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE ${MUSTER_COLD_FLAGS})
  endforeach()
  set_property(GLOBAL APPEND PROPERTY muster_cold_targets ${ARGN})
endfunction()

# muster_one_unit(TARGET...) compiles all of a target's folders together, wherever a folder at a time was asked for.
# rules/ and solver/ do not use it, so that a mutant needs only one folder to be compiled again.
function(muster_one_unit)
  set_target_properties(${ARGN} PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# muster_optimise(FILE LEVEL) compiles one file apart at its own level, which no precompiled header fits.
function(muster_optimise file level)
  set_source_files_properties(${file} PROPERTIES COMPILE_OPTIONS $<$<NOT:$<BOOL:${MSVC}>>:${level}> SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# muster_library(NAME SOURCES PATH... PUBLIC ... PRIVATE ...) makes the static library muster_NAME.
function(muster_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(muster_${name} STATIC)
  muster_sources(muster_${name} ${arg_SOURCES})
  target_link_libraries(muster_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# muster_program(NAME PATH LIBRARY...) makes a program from the sources at or under the path.
function(muster_program name path)
  add_executable(${name})
  muster_sources(${name} ${path})
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()
