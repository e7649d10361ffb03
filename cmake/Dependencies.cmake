# Each library is the installed one if there is one, and else a pinned release from its makers.

include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

# rest_fetch(NAME REPOSITORY TAG [HEADERS_ONLY] [URL_HASH ...]) sets NAME_SOURCE_DIR. Unless only
# its headers are wanted, the library's targets are built as far as ours need them, and not installed.
function(rest_fetch name repository tag)
  cmake_parse_arguments(fetch HEADERS_ONLY "" "" ${ARGN})
  message(STATUS "${name} is not installed: fetching ${repository} ${tag}")
  # A SOURCE_SUBDIR that is not there leaves add_subdirectory to us.
  FetchContent_Declare(${name} URL https://github.com/${repository}/archive/${tag}.tar.gz
                       ${fetch_UNPARSED_ARGUMENTS} SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
  set(${name}_SOURCE_DIR ${${name}_SOURCE_DIR} PARENT_SCOPE)
  if(NOT fetch_HEADERS_ONLY)
    set(BUILD_SHARED_LIBS OFF)
    set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
    if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.25)
      set(without_warnings SYSTEM)
    endif()
    add_subdirectory(${${name}_SOURCE_DIR} ${${name}_BINARY_DIR} EXCLUDE_FROM_ALL ${without_warnings})
  endif()
endfunction()

find_package(Threads REQUIRED)

find_package(CLI11 2.1 QUIET)
if(NOT CLI11_FOUND)
  rest_fetch(cli11 CLIUtils/CLI11 v2.7.2
             URL_HASH SHA256=46eef3101da70852ec7af026e09d485ccee81813331c8c6052d39344443b83da)
endif()

find_package(fmt 9 QUIET)
if(NOT fmt_FOUND)
  rest_fetch(fmt fmtlib/fmt 12.2.0
             URL_HASH SHA256=8b852bb5aa6e7d8564f9e81394055395dd1d1936d38dfd3a17792a02bebd7af0)
endif()

find_package(nlohmann_json 3.11 QUIET)
if(NOT nlohmann_json_FOUND)
  rest_fetch(json nlohmann/json v3.12.0
             URL_HASH SHA256=4b92eb0c06d10683f7447ce9406cb97cd4b453be18d7279320f7b2f025c10187)
endif()

find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h)
if(NOT RAPIDJSON_INCLUDE_DIR)
  rest_fetch(rapidjson Tencent/rapidjson v1.1.0 HEADERS_ONLY
             URL_HASH SHA256=bf7ced29704a1e696fbccf2a2b4ea068e7774fa37f6d7dd4039d0787f8bed98e)
  set(RAPIDJSON_INCLUDE_DIR ${rapidjson_SOURCE_DIR}/include)
endif()

find_path(PCG_INCLUDE_DIR pcg_random.hpp)
if(NOT PCG_INCLUDE_DIR)
  rest_fetch(pcg imneme/pcg-cpp v0.98.1 HEADERS_ONLY)
  set(PCG_INCLUDE_DIR ${pcg_SOURCE_DIR}/include)
endif()

# Older releases have no CMake package. The archive comes first, so that `rest` can be static.
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h)
find_library(UTF8PROC_LIBRARY NAMES libutf8proc.a utf8proc)
if(UTF8PROC_INCLUDE_DIR AND UTF8PROC_LIBRARY)
  add_library(utf8proc UNKNOWN IMPORTED)
  set_target_properties(utf8proc PROPERTIES IMPORTED_LOCATION ${UTF8PROC_LIBRARY}
                                            INTERFACE_INCLUDE_DIRECTORIES ${UTF8PROC_INCLUDE_DIR})
else()
  set(UTF8PROC_LIBRARY "")
  rest_fetch(utf8proc JuliaStrings/utf8proc v2.11.3
             URL_HASH SHA256=abfed50b6d4da51345713661370290f4f4747263ee73dc90356299dfc7990c78)
endif()

# Only the command uses it. It has no CMake project, so it is never fetched.
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBEDIT REQUIRED IMPORTED_TARGET libedit)

# All that our own sources need. Of fmt that is only its headers: src/text/fmt.cpp compiles the rest.
add_library(rest_libraries INTERFACE)
target_link_libraries(rest_libraries INTERFACE nlohmann_json::nlohmann_json utf8proc)
target_include_directories(
  rest_libraries SYSTEM
  INTERFACE ${PCG_INCLUDE_DIR} ${RAPIDJSON_INCLUDE_DIR}
            $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)

if(REST_BUILD_TESTS)
  find_package(Catch2 QUIET)
  if(NOT Catch2_FOUND)
    rest_fetch(catch2 catchorg/Catch2 v3.16.0
               URL_HASH SHA256=0957cae5821b17ce07f0833aaa52b5137643a8382203221f363a8303c109af34)
  endif()

  find_package(rapidcheck QUIET)
  if(NOT rapidcheck_FOUND)
    rest_fetch(rapidcheck emil-e/rapidcheck a5724ea5b0b00147109b0605c377f1e54c353ba2
               URL_HASH SHA256=9a754942f99027c66c0aed14a684cd4a36b28ab232d9079473d427d09af57871)
  endif()
endif()
