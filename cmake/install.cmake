# What `cmake --install` and the .deb hold. docs/embedding.md lists it.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(config_dir "${CMAKE_INSTALL_LIBDIR}/cmake/muster")
set(data_dir "${CMAKE_INSTALL_DATADIR}/muster")

# A static library cannot hold another, so the internal libraries are installed beside the public ones, as internal_*.
function(muster_install_libraries set)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;INTERNAL")
  foreach(name IN LISTS arg_INTERNAL)
    set_target_properties(muster_${name} PROPERTIES EXPORT_NAME internal_${name})
  endforeach()
  list(TRANSFORM arg_PUBLIC PREPEND muster_port_)
  list(TRANSFORM arg_INTERNAL PREPEND muster_)
  install(TARGETS ${arg_PUBLIC} ${arg_INTERNAL} EXPORT muster-${set}
          ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}/muster" INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT muster-${set} NAMESPACE muster:: DESTINATION "${config_dir}")
endfunction()

install(DIRECTORY "${MUSTER_HEADERS}/muster" TYPE INCLUDE)
muster_install_libraries(rules PUBLIC rules INTERNAL rules compiled snapshot)
if(NOT MUSTER_PARTS STREQUAL "rules")
  muster_install_libraries(reader PUBLIC reader INTERNAL content)
  muster_install_libraries(c PUBLIC c)
endif()
write_basic_package_version_file(muster-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/muster-config.cmake "${PROJECT_BINARY_DIR}/muster-config-version.cmake" DESTINATION "${config_dir}")

if(NOT MUSTER_HAS_PROGRAM)
  return()
endif()

# The programs that were just built print these files, so none can be stale.
add_custom_command(OUTPUT pack.schema.json COMMAND muster schema > pack.schema.json DEPENDS muster)
add_custom_command(OUTPUT part.schema.json COMMAND muster schema --part > part.schema.json DEPENDS muster)
add_custom_command(OUTPUT stage.obj COMMAND muster_stage_obj > stage.obj DEPENDS muster_stage_obj)
add_custom_target(muster_installed ALL DEPENDS pack.schema.json part.schema.json stage.obj)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program) # what the archive holds
install(TARGETS muster)
install(FILES "${PROJECT_BINARY_DIR}/pack.schema.json" "${PROJECT_BINARY_DIR}/part.schema.json"
              "${PROJECT_BINARY_DIR}/stage.obj" DESTINATION "${data_dir}")
install(DIRECTORY content/packs content/studio port/unity examples/game_loop DESTINATION "${data_dir}")
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES cli/completion/muster.bash RENAME muster DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES cli/completion/muster.zsh RENAME _muster DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions")
install(FILES cli/completion/muster.fish DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Muster")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON) # which also has dpkg run ldconfig
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The muster command, the shipped packs and stage, and libraries for C, C++ and C#.")
include(CPack)
