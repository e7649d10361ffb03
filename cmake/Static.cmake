# rest_link_command(PROGRAM) links the line editor. A Release build on Linux is static, since there
# loading the shared libraries takes longer than resolving a rest.
function(rest_link_command program)
  if(REST_STATIC AND NOT CMAKE_CROSSCOMPILING AND CMAKE_SYSTEM_NAME STREQUAL "Linux"
     AND CMAKE_BUILD_TYPE STREQUAL "Release")
    # The check runs, because static threads link but crash with glibc before 2.34.
    include(CheckCXXSourceRuns)
    set(CMAKE_REQUIRED_LINK_OPTIONS -static)
    set(CMAKE_REQUIRED_LIBRARIES ${UTF8PROC_LIBRARY} ${LIBEDIT_STATIC_LDFLAGS} Threads::Threads)
    check_cxx_source_runs("#include <thread>\nint main() { std::thread([] {}).join(); }"
                          REST_CAN_LINK_STATICALLY)
    if(REST_CAN_LINK_STATICALLY)
      target_link_options(${program} PRIVATE -static LINKER:--gc-sections)
      target_include_directories(${program} SYSTEM PRIVATE ${LIBEDIT_INCLUDE_DIRS})
      target_link_libraries(${program} PRIVATE ${LIBEDIT_STATIC_LDFLAGS})
      return()
    endif()
  endif()
  target_link_libraries(${program} PRIVATE PkgConfig::LIBEDIT)
endfunction()
