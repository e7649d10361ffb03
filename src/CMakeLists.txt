file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER core_sources EXCLUDE REGEX "/cli/[^/]*$")
add_library(rest_core STATIC ${core_sources})
add_library(rest::core ALIAS rest_core)
set_target_properties(rest_core PROPERTIES EXPORT_NAME core)
target_compile_features(rest_core PUBLIC cxx_std_20)
target_include_directories(
  rest_core
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE .)
target_include_directories(rest_core SYSTEM PRIVATE ${PCG_INCLUDE_DIR})
# Programs that use the installed library need none of these; restConfig.cmake adds utf8proc.
target_link_libraries(
  rest_core PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only>
                    $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:utf8proc>)
target_link_libraries(rest_core PRIVATE Threads::Threads)
file(GLOB rule_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/rules/*.json")
rest_embed(rest_core rule_files ${rule_files})
rest_vectorise(evaluation/lanes.cpp)
rest_warnings(rest_core)
rest_unity_by_folder(rest_core)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(rest ${cli_sources})
set_target_properties(rest PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(rest PRIVATE .)
target_compile_definitions(rest PRIVATE REST_VERSION="${PROJECT_VERSION}")
target_link_libraries(rest PRIVATE rest::core CLI11::CLI11 fmt::fmt-header-only)
file(GLOB example_parties CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/*.json")
rest_embed(rest example_parties ${example_parties})
file(GLOB schemas CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/schemas/*.json")
rest_embed(rest schemas ${schemas})
file(GLOB completions CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/completions/*")
rest_embed(rest completions ${completions})
rest_warnings(rest)
rest_unity_by_folder(rest)
rest_fast_start(rest rest_core)
