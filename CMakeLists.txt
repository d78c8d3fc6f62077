cmake_minimum_required(VERSION 3.22)
project(mazelab VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Benchmarking and fuzz-testing harness for grid-maze solvers")

option(BUILD_TESTING "Build the tests" OFF)
option(MAZELAB_STATIC "Link the small libraries statically, where there are archives" ON)
option(MAZELAB_WERROR "Treat warnings as errors" OFF)
option(MAZELAB_LOWER_AVX512 "Build the 64-byte code with AVX2, to test it on any machine" OFF)
set(MAZELAB_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

include(cmake/Flags.cmake)
include(cmake/Modules.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(glib REQUIRED IMPORTED_TARGET glib-2.0>=2.68)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
# Loading these as shared libraries would add a third to the time of a small run.
if(MAZELAB_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a .so)
endif()
pkg_check_modules(inih REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(png REQUIRED IMPORTED_TARGET libpng zlib)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
set(CMAKE_FIND_LIBRARY_SUFFIXES .so .a)

add_subdirectory(core)
add_subdirectory(gen)
add_subdirectory(results)
add_subdirectory(fuzz)
add_subdirectory(bench)
add_subdirectory(cli)
include(cmake/Install.cmake)

if(BUILD_TESTING)
  enable_testing()
  include(cmake/Tests.cmake)
endif()
