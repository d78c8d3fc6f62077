mazelab_library(mazelab_cli)
target_link_libraries(mazelab_cli PUBLIC mazelab_bench PkgConfig::jansson)

file(GLOB commands CONFIGURE_DEPENDS commands/*.c)
add_executable(mazelab standalone/main.c ${commands})
target_link_libraries(mazelab PRIVATE mazelab_cli)
set_target_properties(mazelab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS mazelab DESTINATION bin)
