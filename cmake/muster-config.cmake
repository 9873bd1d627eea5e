# find_package(muster) gives muster::rules, muster::reader and muster::c, which need nothing else to be found.

include("${CMAKE_CURRENT_LIST_DIR}/muster-rules.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/muster-c.cmake" OPTIONAL)
include("${CMAKE_CURRENT_LIST_DIR}/muster-reader.cmake" OPTIONAL)

foreach(muster_component IN LISTS muster_FIND_COMPONENTS)
  if(muster_FIND_REQUIRED_${muster_component} AND NOT TARGET muster::${muster_component})
    set(muster_FOUND FALSE)
    set(muster_NOT_FOUND_MESSAGE "this muster has no component `${muster_component}`")
  endif()
endforeach()
