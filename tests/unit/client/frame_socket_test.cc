#include "cli/client/frame_socket.h"

#include <gtest/gtest.h>
#include <sys/socket.h>

#include <array>
#include <thread>

namespace ice {
namespace {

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
