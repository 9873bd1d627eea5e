# One test for each page of the manual that has commands.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
foreach(page IN LISTS pages)
  file(STRINGS "${page}" commands REGEX "^(```sh$|\\$ )")
  if(commands)
    cmake_path(GET page STEM name)
    add_test(NAME Manual.${name} COMMAND "${CMAKE_CURRENT_LIST_DIR}/commands.py" $<TARGET_FILE:muster> "${page}")
  endif()
endforeach()
