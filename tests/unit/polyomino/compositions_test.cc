#include "common/polyomino/piece/compositions.h"

#include <gtest/gtest.h>

#include <string>

namespace ice::polyomino {
namespace {

std::string Compositions(int total) {
  std::string text;
  const auto append = [&](absl::string_view more) {
    text += std::string(more);
    return absl::OkStatus();
  };
  EXPECT_TRUE(PrintCompositions(total, append).ok());
  return text;
}

TEST(Compositions, ComeInTheAssignmentsFormatAndOrder) {
  EXPECT_EQ(Compositions(1), "[1]\n");
  EXPECT_EQ(Compositions(4), "[1 1 1 1]\n[1 1 2]\n[1 2 1]\n[1 3]\n[2 1 1]\n[2 2]\n[3 1]\n[4]\n");
}

TEST(Compositions, AreTheWaysToCutARowOfSquares) {
  for (int total = 1; total <= 14; ++total) {
    std::string expected;
    for (int joints = 0; joints < 1 << (total - 1); ++joints) {
      expected += "[";
      int term = 1;
      for (int gap = total - 2; gap >= 0; --gap, ++term) {
        if ((joints >> gap & 1) == 0) expected += std::to_string(std::exchange(term, 0)) + " ";
      }
      expected += std::to_string(term) + "]\n";
    }
    EXPECT_TRUE(Compositions(total) == expected) << total;
  }
}

TEST(Compositions, StreamAndStopAtTheSinksError) {
  absl::Status full = absl::DataLossError("full");
  EXPECT_EQ(PrintCompositions(kMaxComposed, [&](absl::string_view) { return full; }), full);
}

}  // namespace
}  // namespace ice::polyomino
