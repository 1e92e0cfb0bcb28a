#include "cli/client/packing.h"

#include <gtest/gtest.h>
#include <sys/socket.h>

#include <array>
#include <thread>

#include "cli/client/frame_socket.h"
#include "cli/client/helper.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

TEST(Packing, ARequestComesBackAsItWas) {
  Random random(1);
  const SolveRequest request = {.puzzle = {RandomBoard(70, 3, 50, random), {}},
                                .engines = "sat",
                                .seed = 99,
                                .workers_only = true};
  const auto copy = std::get<SolveRequest>(*Unpack<JobRequest>(Pack(JobRequest(request))));
  EXPECT_EQ(copy.puzzle.start, request.puzzle.start);
  EXPECT_EQ(copy.engines, request.engines);
  EXPECT_EQ(copy.seed, request.seed);
  EXPECT_TRUE(copy.workers_only);
}

TEST(Packing, EachKindOfResultKeepsItsKind) {
  const auto copy = [](const JobResult& result) { return *Unpack<JobResult>(Pack(result)); };
  const Moves moves = {{{3, 0}, Direction::kWest}};
  EXPECT_EQ(std::get<Solved>(copy(Solved{moves})).moves, moves);
  const Chain chain = {{0, 0, 5, 3}, {{ByWindow{{{1, 2}}}, 3}, {ByClosure{Time::kBackward}, 4}}};
  const JobResult dry = copy(Impossible{{SearchRanDry{.chain = chain}}});
  EXPECT_EQ(std::get<SearchRanDry>(std::get<Impossible>(dry).why.witness).chain, chain);
  EXPECT_EQ(std::get<Explored>(copy(Explored{7})).positions, 7);
  EXPECT_EQ(std::get<GaveUp>(copy(TooBigError("vast"))).reason, GaveUp::Reason::kTooBig);
}

TEST(Packing, BytesThatAreMissingOrLeftOverAreAnError) {
  const std::string packed = Pack(JobResult(Impossible{{Unwitnessed{"because", {{1, 2}}}}}));
  for (size_t size = 0; size < packed.size(); ++size) {
    EXPECT_FALSE(Unpack<JobResult>(packed.substr(0, size)).ok()) << size;
  }
  EXPECT_FALSE(Unpack<JobResult>(packed + "x").ok());
}

TEST(FrameSocket, CarriesFramesBiggerThanItsBufferUntilOneEndHangsUp) {
  std::array<int, 2> ends = {};
  ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
  FrameSocket near(ends[0]);
  FrameSocket far(ends[1]);
  const std::string payload(size_t{4} << 20, 'x');
  const std::jthread sender([&] {
    EXPECT_TRUE(far.Send(payload).ok());
    far.HangUp();
  });
  EXPECT_TRUE(*near.Receive() == payload);
  EXPECT_TRUE(absl::IsUnavailable(near.Receive().status()));
  EXPECT_TRUE(absl::IsUnavailable(near.Send("")));
}

TEST(FrameSocket, GivesUpOnAnEndThatDoesNotStir) {
  std::array<int, 2> ends = {};
  ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
  FrameSocket near(ends[0]);
  const FrameSocket frozen(ends[1]);
  near.SetTimeouts(absl::Milliseconds(5), absl::Milliseconds(5));
  EXPECT_TRUE(absl::IsDeadlineExceeded(near.Receive().status()));
  EXPECT_TRUE(absl::IsDeadlineExceeded(near.Send(std::string(size_t{16} << 20, 'x'))));
}

}  // namespace
}  // namespace ice
