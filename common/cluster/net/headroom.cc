#include "common/cluster/net/headroom.h"

#include <fcntl.h>
#include <sys/resource.h>

#include <algorithm>
#include <climits>
#include <cstdint>
#include <latch>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "common/base/byte_size.h"
#include "common/base/machine.h"
#include "common/base/thread_ceiling.h"
#include "common/base/threads.h"

namespace ice {
namespace {

// Left for the jobs that are running when new calls are refused.
constexpr int kSpareDescriptors = 8;
constexpr size_t kSpareAddressSpace = size_t{16} << 20;

// What gRPC, the log and the listener need for themselves and a first call.
constexpr int kThreadsForGrpc = 12;
constexpr int kDescriptorsForGrpc = 8;
constexpr size_t kAddressSpaceForGrpc = size_t{16} << 20;

// Only gRPC may start these: one for each call that it serves, and now and then one for its timers.
// Calls are refused once half of them are gone, which leaves a thread to refuse the next one with.
constexpr int kReservedThreads = 4;

// Below this, a limit on threads is measured by starting them, at about 30 microseconds each.
constexpr int kMostMeasuredThreads = 512;

int DescriptorLimit() {
  rlimit limit = {};
  getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<int>(std::min<rlim_t>(limit.rlim_cur, INT_MAX));
}

void RaiseDescriptorLimit() {
  rlimit limit = {};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

// What is lacking, and the limit behind it.
std::optional<std::string> Shortage(int descriptors, size_t address_space) {
  if (!HasFreeDescriptors(descriptors)) {
    return absl::StrCat("file descriptors (ulimit -n is ", DescriptorLimit(), ")");
  }
  if (const size_t left = AddressSpaceLeft().value_or(address_space); left < address_space) {
    return absl::StrCat("address space (ulimit -v leaves ", FormatByteSize(left), ")");
  }
  if (ThreadsUnderCeiling() < -kReservedThreads / 2) return "threads (ulimit -u, or pids.max)";
  return std::nullopt;
}

// `ulimit -u` also counts the user's other processes, so a low limit leaves less than it says.
int CountFurtherThreads() {
  const int most = MostFurtherThreads();
  const int tried = most < kMostMeasuredThreads ? std::max(most, kThreadsForGrpc) : kThreadsForGrpc;
  const int started = CountStartableThreads(tried);
  return started < tried ? started : std::max(started, most - most / 8);
}

}  // namespace

// The system hands out the lowest free number, so the highest are the likeliest to be free.
bool HasFreeDescriptors(int count) {
  for (int number = DescriptorLimit() - 1; number >= 0 && count > 0; --number) {
    if (fcntl(number, F_GETFD) < 0) --count;
  }
  return count <= 0;
}

int CountStartableThreads(int most) {
  std::latch counted(1);
  ThreadGroup threads;
  while (threads.size() < most && AddressSpaceLeft().value_or(SIZE_MAX) >= kSpareAddressSpace &&
         threads.Start([&counted] { counted.wait(); }).ok()) {
  }
  counted.count_down();
  return threads.size();
}

absl::Status MakeRoomForGrpc() {
  RaiseDescriptorLimit();
  FitThreadsToAddressSpace();
  if (const std::optional<std::string> shortage = Shortage(
          kDescriptorsForGrpc + kSpareDescriptors, kAddressSpaceForGrpc + kSpareAddressSpace)) {
    return absl::ResourceExhaustedError("this machine is short of " + *shortage);
  }
  const int own = CountOwnThreads();
  const int threads = CountFurtherThreads();
  SetThreadCeiling(own + threads - kReservedThreads);
  if (threads >= kThreadsForGrpc) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("this machine is short of threads: ", kThreadsForGrpc,
                   " are needed, and ulimit -u or pids.max leaves ", threads));
}

absl::Status CheckRoomForCall(int descriptors) {
  const std::optional<std::string> shortage =
      Shortage(descriptors + kSpareDescriptors, kSpareAddressSpace);
  return shortage ? absl::UnavailableError("it is short of " + *shortage) : absl::OkStatus();
}

}  // namespace ice
