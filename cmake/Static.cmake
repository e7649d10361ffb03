# rest_link_statically(PROGRAM) does so for a Release build on Linux, where loading the shared C++
# runtime takes longer than resolving a rest.
function(rest_link_statically program)
  if(NOT REST_STATIC OR CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux"
     OR NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    return()
  endif()
  # The check runs, because static threads link but crash with glibc before 2.34.
  include(CheckCXXSourceRuns)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  set(CMAKE_REQUIRED_LIBRARIES ${UTF8PROC_LIBRARY} Threads::Threads)
  check_cxx_source_runs("#include <thread>\nint main() { std::thread([] {}).join(); }"
                        REST_CAN_LINK_STATICALLY)
  if(REST_CAN_LINK_STATICALLY)
    target_link_options(${program} PRIVATE -static LINKER:--gc-sections)
  endif()
endfunction()
