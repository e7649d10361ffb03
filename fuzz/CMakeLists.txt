# The preset `fuzz` gives the compiler flags, since the library needs them too.
add_executable(rest_fuzz mutator.cpp targets.cpp)
target_include_directories(rest_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(rest_fuzz PRIVATE REST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(rest_fuzz PRIVATE rest::core rest_libraries)
target_link_options(rest_fuzz PRIVATE -fsanitize=fuzzer)
rest_warnings(rest_fuzz)
