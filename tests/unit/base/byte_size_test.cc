#include "common/base/byte_size.h"

#include "gtest/gtest.h"

namespace ice {
namespace {

TEST(ByteSize, ReadsUnitsInAnyCase) {
  EXPECT_EQ(*ParseByteSize("4096"), 4096U);
  EXPECT_EQ(*ParseByteSize("512M"), 512U << 20);
  EXPECT_EQ(*ParseByteSize("1.5g"), 1536U << 20);
  EXPECT_EQ(*ParseByteSize("2GiB"), 2U << 30);
  EXPECT_EQ(*ParseByteSize("3kb"), 3U << 10);
}

TEST(ByteSize, RefusesWhatIsNoPositiveSize) {
  for (const char* text : {"", "M", "0", "-1G", "12X", "nan", "inf", "1e30T"}) {
    EXPECT_FALSE(ParseByteSize(text).ok()) << text;
  }
}

TEST(ByteSize, IsRoundedForReading) {
  EXPECT_EQ(FormatByteSize(512), "512 B");
  EXPECT_EQ(FormatByteSize(1536U << 20), "1.5 GiB");
}

}  // namespace
}  // namespace ice
