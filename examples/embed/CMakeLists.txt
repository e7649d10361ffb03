cmake_minimum_required(VERSION 3.21)
project(embed LANGUAGES CXX)

find_package(rest 1 REQUIRED)

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE rest::core)
