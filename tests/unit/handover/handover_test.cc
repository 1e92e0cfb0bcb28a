#include <gtest/gtest.h>
#include <sys/socket.h>

#include <array>
#include <thread>

#include "common/handover/frame_socket.h"
#include "common/handover/job_packing.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

TEST(Packing, AJobComesBackAsItWas) {
  Random random(1);
  const ClusterJob job = {.puzzle = {RandomBoard(70, 3, 50, random), {}},
                          .engines = "sat",
                          .shortest = true,
                          .seed = 99};
  const ClusterJob copy = *Unpack<ClusterJob>(Pack(job));
  EXPECT_EQ(copy.puzzle.start, job.puzzle.start);
  EXPECT_TRUE(copy.counts());
  EXPECT_EQ(copy.engines, job.engines);
  EXPECT_TRUE(copy.shortest);
  EXPECT_EQ(copy.seed, job.seed);
}

TEST(Packing, EachKindOfAnswerKeepsItsKind) {
  const auto copy = [](const ClusterAnswer& answer) {
    return *Unpack<ClusterAnswer>(Pack(answer));
  };
  const Moves moves = {{{3, 0}, Direction::kWest}};
  EXPECT_EQ(std::get<Solved>(copy(Solved{moves})).moves, moves);
  EXPECT_EQ(std::get<Impossible>(copy(Impossible{{"because"}})).why.reason, "because");
  EXPECT_EQ(std::get<Counted>(copy(Counted{7})).positions, 7);
}

TEST(Packing, BytesThatAreMissingOrLeftOverAreAnError) {
  const std::string packed = Pack(ClusterAnswer(Impossible{{"because", {{1, 2}}}}));
  for (size_t size = 0; size < packed.size(); ++size) {
    EXPECT_FALSE(Unpack<ClusterAnswer>(packed.substr(0, size)).ok()) << size;
  }
  EXPECT_FALSE(Unpack<ClusterAnswer>(packed + "x").ok());
}

TEST(FrameSocket, CarriesFramesBiggerThanItsBufferUntilOneEndHangsUp) {
  std::array<int, 2> ends = {};
  ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
  FrameSocket near(ends[0]);
  FrameSocket far(ends[1]);
  const std::string payload(size_t{4} << 20, 'x');
  const std::jthread sender([&] {
    EXPECT_TRUE(far.Send(FrameKind::kOutput, payload).ok());
    far.HangUp();
  });
  const Frame frame = *near.Receive();
  EXPECT_EQ(frame.kind, FrameKind::kOutput);
  EXPECT_TRUE(frame.payload == payload);
  EXPECT_TRUE(absl::IsUnavailable(near.Receive().status()));
  EXPECT_TRUE(absl::IsUnavailable(near.Send(FrameKind::kJob)));
}

}  // namespace
}  // namespace ice
