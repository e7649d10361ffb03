# rest_fast_start(PROGRAM LIBRARY) makes a Release build start quickly on Linux, where loading the
# shared C++ runtime takes longer than resolving a rest.
function(rest_fast_start program library)
  if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    return()
  endif()
  foreach(target ${program} ${library})
    target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
  endforeach()
  target_link_options(${program} PRIVATE LINKER:--gc-sections)
  # In a folder compiled as one file, GCC's usual allowance for inlining runs out too soon.
  target_compile_options(${library}
                         PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=150>)

  if(REST_STATIC AND NOT CMAKE_CROSSCOMPILING)
    # The check runs, because static threads link but crash with glibc before 2.34.
    include(CheckCXXSourceRuns)
    set(CMAKE_REQUIRED_LINK_OPTIONS -static)
    set(CMAKE_REQUIRED_LIBRARIES ${UTF8PROC_LIBRARY} Threads::Threads)
    check_cxx_source_runs("#include <thread>\nint main() { std::thread([] {}).join(); }"
                          REST_CAN_LINK_STATICALLY)
    target_link_options(${program} PRIVATE $<$<BOOL:${REST_CAN_LINK_STATICALLY}>:-static>)
  endif()
endfunction()
