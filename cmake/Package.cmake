# `cpack` makes a tarball and a .deb of all that `cmake --install` installs.
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_VENDOR "The rest authors")
set(CPACK_PACKAGE_CONTACT "The rest authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Reads a party and a game's rules from JSON, rolls the dice and prints what happened.")
set(CPACK_PACKAGE_FILE_NAME rest-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)

set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "jq, libutf8proc-dev")
if(NOT (REST_STATIC AND REST_CAN_LINK_STATICALLY))
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()

include(CPack)
