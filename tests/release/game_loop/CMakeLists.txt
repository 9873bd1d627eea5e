cmake_minimum_required(VERSION 3.25)
project(game_loop LANGUAGES CXX)

set(MUSTER_REPOSITORY "" CACHE STRING "A git URL to build Muster's rules from, in place of an installed Muster")
set(MUSTER_TAG main CACHE STRING "The commit to take from it")

if(MUSTER_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(muster GIT_REPOSITORY "${MUSTER_REPOSITORY}" GIT_TAG "${MUSTER_TAG}")
  FetchContent_MakeAvailable(muster)
else()
  find_package(muster 0.1 REQUIRED)
endif()

add_executable(game_loop main.cpp)
target_link_libraries(game_loop PRIVATE muster::rules)
