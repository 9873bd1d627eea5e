# Where several objects hold one template instance or inline function, the linker keeps the first copy for them all.
# So each program lists the objects of its fully optimised libraries first. Otherwise the rules would call copies from
# cold code, or from unoptimised tests.

# Appends to the list `libraries` each library of the project that the target links, directly or not.
function(muster_collect_libraries target)
  get_target_property(linked ${target} LINK_LIBRARIES)
  foreach(library IN LISTS linked)
    if(library IN_LIST targets AND NOT library IN_LIST libraries)
      list(APPEND libraries ${library})
      muster_collect_libraries(${library})
    endif()
  endforeach()
  set(libraries ${libraries} PARENT_SCOPE)
endfunction()

get_property(targets GLOBAL PROPERTY muster_targets)
get_property(cold GLOBAL PROPERTY muster_cold_targets)
foreach(target IN LISTS targets)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "EXECUTABLE")
    set(libraries "")
    muster_collect_libraries(${target})
    list(REMOVE_ITEM libraries ${cold})
    list(TRANSFORM libraries REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
    target_sources(${target} PRIVATE ${libraries})
  endif()
endforeach()
