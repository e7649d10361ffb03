# With CMAKE_UNITY_BUILD, which the presets set, each folder of a target is compiled as one file,
# with its subfolders. Most of a small file's time goes on headers, so this builds and lints
# several times faster. In return, a folder's files cannot reuse each other's private names.
function(rest_unity_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE path)
    string(REGEX MATCH "^[^/]+" group ${path})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
