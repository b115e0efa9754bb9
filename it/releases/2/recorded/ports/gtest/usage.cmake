# As in CMake's own module, the plain list has no main().
set(GTEST_BOTH_LIBRARIES ${GTEST_gtest_main_LIBRARY} ${GTEST_LIBRARIES})
set(GTEST_MAIN_LIBRARY "${GTEST_gtest_main_LIBRARY}")
set(GTEST_MAIN_LIBRARIES "${GTEST_gtest_main_LIBRARY}")
set(GTEST_LIBRARY "${GTEST_gtest_LIBRARY}")
list(REMOVE_ITEM GTEST_LIBRARIES "${GTEST_gtest_main_LIBRARY}")
include(GoogleTest)
