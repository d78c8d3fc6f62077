# What is installed beside the programs, and the Debian package.
install(DIRECTORY core/include/mazelab DESTINATION include)
install(DIRECTORY examples DESTINATION share/mazelab USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs DESTINATION share/doc/mazelab)
install(FILES README.md DESTINATION share/doc/mazelab)
install(FILES LICENSE DESTINATION share/doc/mazelab RENAME copyright)

configure_file(cmake/mazelab.pc.in mazelab.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/mazelab.pc DESTINATION share/pkgconfig)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The mazelab authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Generates mazes, cross-checks and fuzzes solvers, shrinks what fails, times them, and\nkeeps the results in SQLite.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc, g++, libc6-dev, binutils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, rustc, default-jdk-headless, sqlite3")
include(CPack)
