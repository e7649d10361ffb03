include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The command.
install(TARGETS rest COMPONENT command)
install(FILES docs/rest.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT command)
install(FILES LICENSE NOTICE DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT command)
install(DIRECTORY rules schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/rest COMPONENT command
        FILES_MATCHING PATTERN *.json)

# Installs what `rest completion SHELL` prints as FOLDER/NAME.
function(rest_install_completion shell folder name)
  set(script ${PROJECT_BINARY_DIR}/completions/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/completions)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:rest>\" completion ${shell}
                                OUTPUT_FILE \"${script}\" COMMAND_ERROR_IS_FATAL ANY)"
          COMPONENT command)
  install(FILES ${script} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder} COMPONENT command)
endfunction()

rest_install_completion(bash bash-completion/completions rest)
rest_install_completion(fish fish/vendor_completions.d rest.fish)
rest_install_completion(zsh zsh/site-functions _rest)

# The library, for find_package(rest).
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/rest)
install(TARGETS rest_core EXPORT restTargets COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/rest TYPE INCLUDE COMPONENT library)
install(EXPORT restTargets NAMESPACE rest:: DESTINATION ${package_folder} COMPONENT library)
if(NOT UTF8PROC_LIBRARY)
  install(FILES $<TARGET_FILE:utf8proc> DESTINATION ${CMAKE_INSTALL_LIBDIR}/rest COMPONENT library)
endif()
configure_package_config_file(cmake/restConfig.cmake.in restConfig.cmake
                              INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(restConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/restConfig.cmake ${PROJECT_BINARY_DIR}/restConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT library)
