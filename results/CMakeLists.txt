mazelab_library(mazelab_results)
target_link_libraries(mazelab_results PUBLIC mazelab_core PRIVATE PkgConfig::sqlite)

file(GLOB embedded CONFIGURE_DEPENDS migrations/*.sql queries/*.sql sql/*.sql report/*.css
     report/*.js)
mazelab_embed(mazelab_results ${embedded})
