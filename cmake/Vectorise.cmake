# rest_vectorise(SOURCE) compiles a file's loops over trials for each width of x86-64 vector, where
# the toolchain can have the loader pick one. The program still runs on any processor.
function(rest_vectorise source)
  include(CheckCXXSourceCompiles)
  set(clones [["default","arch=x86-64-v3","arch=x86-64-v4"]])
  check_cxx_source_compiles(
    "[[gnu::target_clones(${clones})]] int zero() { return 0; }\nint main() { return zero(); }"
    REST_HAS_TARGET_CLONES)
  # Clang, and so clang-tidy, takes the attribute only before a function's first use.
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(REST_HAS_TARGET_CLONES AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS "REST_TARGET_CLONES=${clones}")
  endif()
endfunction()
