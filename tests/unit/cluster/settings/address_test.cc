#include "common/cluster/settings/address.h"

#include <gtest/gtest.h>

namespace ice {
namespace {

TEST(Address, ReadsNamesAndNumbersWithOrWithoutAPort) {
  EXPECT_EQ(*ParseAddress("lab3:99", 7), (Address{"lab3", 99}));
  EXPECT_EQ(*ParseAddress("lab-3.example", 7), (Address{"lab-3.example", 7}));
  EXPECT_EQ(*ParseAddress("127.0.0.1", 7), (Address{"127.0.0.1", 7}));
  EXPECT_EQ(*ParseAddress("::1", 7), (Address{"::1", 7}));
  EXPECT_EQ(*ParseAddress("[::1]", 7), (Address{"::1", 7}));
  EXPECT_EQ(ParseAddress("[::1]:99", 7)->ToString(), "[::1]:99");
}

TEST(Address, RefusesAnythingElse) {
  for (const char* text : {"", ":99", "99", "lab:", "lab:0", "lab:65536", "lab:-1", "lab:+1", "a b",
                           "lab:x", "http://lab:99", "unix:/socket", "[::1", "me@lab", "lab:1:2"}) {
    EXPECT_TRUE(absl::IsInvalidArgument(ParseAddress(text, 7).status())) << text;
  }
}

TEST(Address, ListsTakeCommasAndSpaces) {
  EXPECT_EQ(*ParseAddresses(" a:1, b,,c:3\t", 7),
            (std::vector<Address>{{"a", 1}, {"b", 7}, {"c", 3}}));
}

TEST(Address, ListeningDefaultsToAllInterfacesAndAllowsPortZero) {
  EXPECT_EQ(*ParseListenAddress("", 7), (Address{"::", 7}));
  EXPECT_EQ(*ParseListenAddress("99", 7), (Address{"::", 99}));
  EXPECT_EQ(*ParseListenAddress(":0", 7), (Address{"::", 0}));
  EXPECT_EQ(*ParseListenAddress("localhost:0", 7), (Address{"localhost", 0}));
}

}  // namespace
}  // namespace ice
