# rest_vectorise(TARGET) compiles the loops over trials for each width of x86-64 vector, where the
# toolchain can have the loader pick one. The program still runs on any processor.
function(rest_vectorise target)
  include(CheckCXXSourceCompiles)
  set(clones [["default","arch=x86-64-v3","arch=x86-64-v4"]])
  check_cxx_source_compiles(
    "[[gnu::target_clones(${clones})]] int zero() { return 0; }\nint main() { return zero(); }"
    REST_HAS_TARGET_CLONES)
  if(REST_HAS_TARGET_CLONES)
    target_compile_definitions(${target} PRIVATE "REST_TARGET_CLONES=${clones}")
  endif()
endfunction()
