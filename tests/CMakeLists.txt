find_program(REST_PYTHON NAMES python3 HINTS /usr/bin REQUIRED)

# Tests of the library.
file(GLOB_RECURSE library_tests CONFIGURE_DEPENDS *.cpp)
add_executable(rest_tests ${library_tests})
target_include_directories(rest_tests PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(rest_tests PRIVATE REST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(rest_tests PRIVATE rest::core rest_libraries Catch2::Catch2WithMain rapidcheck)
# Optimising the tests takes far longer than running them.
target_compile_options(rest_tests PRIVATE $<$<CONFIG:Release>:-O0>)
rest_warnings(rest_tests)
rest_unity_by_folder(rest_tests)
add_test(NAME library COMMAND rest_tests)

# Tests of the command, one file at a time. One builds a program against the installed library.
set(environment "REST=$<TARGET_FILE:rest>" "CMAKE=${CMAKE_COMMAND}" "CXX=${CMAKE_CXX_COMPILER}"
                "CXXFLAGS=${CMAKE_CXX_FLAGS}")
file(GLOB command_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(file IN LISTS command_tests)
  get_filename_component(module ${file} NAME_WE)
  string(REPLACE "test_" "cli." name ${module})
  add_test(NAME ${name} COMMAND ${REST_PYTHON} -B -m unittest ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
