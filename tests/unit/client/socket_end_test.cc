#include "cli/client/socket_end.h"

#include <gtest/gtest.h>
#include <sys/socket.h>

#include <array>
#include <thread>

namespace ice {
namespace {

TEST(SocketEnd, CarriesMessagesBiggerThanItsBufferUntilOneEndHangsUp) {
  std::array<int, 2> ends = {};
  ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
  ClientSocketEnd near(ends[0]);
  ServerSocketEnd far(ends[1]);
  v1::JobEvent sent;
  sent.set_warning(std::string(size_t{4} << 20, 'x'));
  const std::jthread sender([&] {
    EXPECT_TRUE(far.Write(sent));
    far.HangUp();
  });
  v1::JobEvent received;
  EXPECT_EQ(near.Read(received), absl::OkStatus());
  EXPECT_TRUE(received.warning() == sent.warning());
  EXPECT_EQ(near.Read(received).message(), "ice-remote ended unexpectedly");
  EXPECT_FALSE(near.Write({}));
}

TEST(SocketEnd, GivesUpOnAnEndThatDoesNotStir) {
  std::array<int, 2> ends = {};
  ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
  ClientSocketEnd near(ends[0], absl::Milliseconds(5));
  const ServerSocketEnd frozen(ends[1]);
  v1::JobEvent event;
  EXPECT_EQ(near.Read(event).message(), "ice-remote has stopped responding");
  v1::ClientMessage big;
  big.set_record(std::string(size_t{16} << 20, 'x'));
  EXPECT_FALSE(near.Write(big));
}

}  // namespace
}  // namespace ice
