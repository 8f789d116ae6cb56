# Builds a game's C into a tickloom module. Configure with Emscripten's toolchain (emcmake), then:
#
#   include(node_modules/tickloom/cmake/tickloom.cmake)
#   tickloom_add_module(game game.c enemies.c)    # makes game.wasm; `game` is an ordinary target
#
# NO_NULL_CHECKS among the sources lets reads and writes through NULL pass, for speed.
include_guard(GLOBAL)

if(NOT EMSCRIPTEN)
  message(FATAL_ERROR "tickloom modules are WebAssembly: configure with emcmake, or use `npx tickloom build`")
endif()

function(tickloom_internal_recipe key out)
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/recipe.json" recipe)
  string(JSON count LENGTH "${recipe}" ${key})
  math(EXPR last "${count} - 1")
  set(values "")
  foreach(index RANGE ${last})
    string(JSON value GET "${recipe}" ${key} ${index})
    list(APPEND values "${value}")
  endforeach()
  set(${out} "${values}" PARENT_SCOPE)
endfunction()

function(tickloom_internal_add_library root)
  foreach(key compile stackCheck library withoutLto withoutLtoFlags lto link)
    tickloom_internal_recipe(${key} ${key})
  endforeach()
  list(JOIN stackCheck " " stackCheck)
  list(TRANSFORM withoutLto PREPEND "${root}/")

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${root}/src/*.c")
  add_library(tickloom OBJECT ${sources})
  target_include_directories(tickloom PUBLIC "${root}/src/include" PRIVATE "${root}/src")
  target_compile_options(tickloom PUBLIC ${compile} "SHELL:${stackCheck}" PRIVATE ${library})
  target_link_options(tickloom PUBLIC ${link} ${lto})
  set_source_files_properties(${withoutLto} PROPERTIES COMPILE_OPTIONS "${withoutLtoFlags}")
endfunction()

function(tickloom_add_module name)
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  if(NOT TARGET tickloom)
    tickloom_internal_add_library("${root}")
  endif()
  find_program(TICKLOOM_NODE node REQUIRED)

  cmake_parse_arguments(PARSE_ARGV 1 module NO_NULL_CHECKS "" "")
  foreach(source IN LISTS module_UNPARSED_ARGUMENTS)
    if(source MATCHES "\\.(cc|cp|cpp|cxx|c\\+\\+|C|CPP|mm)$")
      message(FATAL_ERROR "${source} is C++, and only C is supported: a stopped coroutine would run no destructor")
    endif()
  endforeach()

  add_executable(${name} ${module_UNPARSED_ARGUMENTS})
  target_compile_options(${name} PRIVATE "--include=${root}/src/wasm/game_heap.h")
  if(NOT module_NO_NULL_CHECKS)
    tickloom_internal_recipe(nullChecks nullChecks)
    target_compile_options(${name} PRIVATE ${nullChecks})
    target_include_directories(${name} SYSTEM PRIVATE "${root}/src/wasm/checked")
  endif()
  set_target_properties(${name} PROPERTIES SUFFIX ".wasm")
  target_link_libraries(${name} PRIVATE tickloom)
  add_custom_command(
    TARGET ${name} POST_BUILD
    COMMAND "${TICKLOOM_NODE}" "${root}/tools/finish-module.mjs" "$<TARGET_FILE:${name}>" "${EMSCRIPTEN_ROOT_PATH}"
    VERBATIM)
endfunction()
