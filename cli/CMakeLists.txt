mazelab_library(mazelab_cli)
target_link_libraries(mazelab_cli PUBLIC mazelab_bench PkgConfig::jansson)

add_executable(mazelab standalone/main.c)
target_link_libraries(mazelab PRIVATE mazelab_cli)
set_target_properties(mazelab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS mazelab DESTINATION bin)

add_executable(mazelab-describe standalone/describe.c)
target_link_libraries(mazelab-describe PRIVATE mazelab_cli)
mazelab_embed(mazelab-describe manual/completion.bash manual/ending.roff)
add_custom_command(OUTPUT mazelab.1 mazelab.bash COMMAND mazelab-describe DEPENDS mazelab-describe)
add_custom_target(manual ALL DEPENDS mazelab.1 mazelab.bash)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mazelab.1 DESTINATION share/man/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mazelab.bash
        DESTINATION share/bash-completion/completions RENAME mazelab)
