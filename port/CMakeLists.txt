# The libraries that a game links. The game sees only a copy of the public headers and of the headers that they include.
set(MUSTER_HEADERS "${PROJECT_BINARY_DIR}/include")
set(MUSTER_HEADERS "${MUSTER_HEADERS}" PARENT_SCOPE)

function(muster_publish_rules header)
  cmake_path(NORMAL_PATH header)
  get_property(published DIRECTORY PROPERTY published_headers)
  if(header IN_LIST published)
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY published_headers "${header}")
  configure_file("${PROJECT_SOURCE_DIR}/${header}" "${MUSTER_HEADERS}/muster/${header}" COPYONLY)
  cmake_path(GET header PARENT_PATH folder)
  file(STRINGS "${PROJECT_SOURCE_DIR}/${header}" includes REGEX "^#include \"")
  foreach(include IN LISTS includes)
    string(REGEX REPLACE "^#include \"([^\"]+)\".*" "\\1" name "${include}")
    muster_publish_rules("${folder}/${name}")
  endforeach()
endfunction()

# muster_public(NAME TYPE FOLDER HEADER LIBRARY...) makes muster::NAME from a folder and internal libraries.
function(muster_public name type folder header)
  set(target muster_port_${name})
  add_library(${target} ${type})
  add_library(muster::${name} ALIAS ${target})
  muster_sources(${target} ${folder})
  target_link_libraries(${target} PRIVATE ${ARGN})
  configure_file(include/muster/${header} "${MUSTER_HEADERS}/muster/${header}" COPYONLY)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name}
                                             INTERFACE_INCLUDE_DIRECTORIES "$<BUILD_INTERFACE:${MUSTER_HEADERS}>")
  muster_embeddable(${target} ${ARGN})
endfunction()

# muster_embeddable(TARGET...) fits static libraries to go inside a shared library, which then exports none of their symbols.
function(muster_embeddable)
  set_target_properties(${ARGN} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
endfunction()

muster_publish_rules(engine/snapshot/change.hpp)
muster_publish_rules(rules/names.hpp)
muster_publish_rules(rules/step.hpp)
muster_public(rules STATIC cpp/rules rules.hpp muster_snapshot muster_compiled muster_rules)
target_compile_features(muster_port_rules INTERFACE cxx_std_20)
if(MUSTER_PARTS STREQUAL "rules")
  return()
endif()

muster_public(reader STATIC cpp/reader reader.hpp muster_content)
target_link_libraries(muster_port_reader PUBLIC muster_port_rules)

# The name is not muster.dll, because Windows could not tell that from the Unity package's Muster.dll.
muster_public(c SHARED c muster.h muster_port_reader muster_snapshot muster_messages)
set_target_properties(muster_port_c PROPERTIES OUTPUT_NAME muster_c SOVERSION 1 DEFINE_SYMBOL MUSTER_BUILDING_C_API)
target_compile_definitions(muster_port_c PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
if(MINGW)
  set_target_properties(muster_port_c PROPERTIES PREFIX "")
  target_link_options(muster_port_c PRIVATE -static) # a player's computer has none of MinGW's own libraries
elseif(LINUX)
  set(exports "${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map")
  target_link_options(muster_port_c PRIVATE "LINKER:--version-script=${exports}")
  set_target_properties(muster_port_c PROPERTIES LINK_DEPENDS "${exports}")
endif()

if(MUSTER_HAS_PROGRAM)
  muster_program(muster_stage_obj stage_obj muster_stage)
endif()
