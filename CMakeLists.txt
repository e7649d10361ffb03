cmake_minimum_required(VERSION 3.21)
project(
  rest
  VERSION 2.0.0
  DESCRIPTION "Resolves rests and camp phases for tabletop games"
  LANGUAGES C CXX)

option(REST_BUILD_TESTS "Build the tests" OFF)
option(REST_BUILD_FUZZER "Build the fuzzer, which needs Clang" OFF)
option(REST_STRICT "Treat warnings as errors" OFF)
option(REST_STATIC "Link a Release build statically where the toolchain can" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Static.cmake)
include(cmake/Unity.cmake)
include(cmake/Vectorise.cmake)
include(cmake/Warnings.cmake)

add_subdirectory(src)

include(cmake/Install.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()

if(REST_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(REST_BUILD_FUZZER)
  add_subdirectory(fuzz)
endif()
