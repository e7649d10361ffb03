# What every target in this folder shares. A Release build is optimised at the given level.
function(rest_compile target level)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  # Programs that use the installed library need none of these; restConfig.cmake adds utf8proc.
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:rest_libraries> Threads::Threads)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
  rest_warnings(${target})
  rest_unity_by_folder(${target})
endfunction()

# The folders that run once in a call, and so are not worth the time that -O2 takes.
file(GLOB_RECURSE cold_sources CONFIGURE_DEPENDS app/*.cpp import/*.cpp platform/*.cpp store/*.cpp)
add_library(rest_cold OBJECT ${cold_sources})
rest_compile(rest_cold -O1)
target_include_directories(rest_cold PRIVATE .)
rest_embed(rest_cold example_parties examples/*.json)

# The interpreter, whose many small operations on values are worth inlining.
file(GLOB_RECURSE hot_sources CONFIGURE_DEPENDS engine/*.cpp evaluation/*.cpp)
add_library(rest_hot OBJECT ${hot_sources})
rest_compile(rest_hot -O3)
target_include_directories(rest_hot PRIVATE .)
rest_vectorise(evaluation/lanes.cpp)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.cpp)
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM core_sources ${cli_sources} ${cold_sources} ${hot_sources})
add_library(rest_core STATIC ${core_sources})
add_library(rest::core ALIAS rest_core)
set_target_properties(rest_core PROPERTIES EXPORT_NAME core)
rest_compile(rest_core -O2)
target_include_directories(rest_core PRIVATE .)
target_sources(rest_core PRIVATE $<TARGET_OBJECTS:rest_cold> $<TARGET_OBJECTS:rest_hot>)
rest_embed(rest_core rule_files rules/*.json)
# Kept apart, so that a program with its own copy of fmt does not get a second.
set_source_files_properties(text/fmt.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# With no include path into src/, the command can use only the public headers.
add_executable(rest ${cli_sources})
set_target_properties(rest PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
rest_compile(rest -O1)
target_compile_definitions(rest PRIVATE REST_VERSION="${PROJECT_VERSION}")
target_link_libraries(rest PRIVATE rest::core CLI11::CLI11)
rest_embed(rest schemas schemas/*.json)
rest_embed(rest completions completions/*)
rest_link_command(rest)
