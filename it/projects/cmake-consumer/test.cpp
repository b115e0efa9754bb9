#include <gtest/gtest.h>

TEST(Consumer, RunsUnderGoogleTest) {
    EXPECT_STREQ(testing::UnitTest::GetInstance()->current_test_info()->name(), "RunsUnderGoogleTest");
}
