#include "common/base/threads.h"

#include <malloc.h>
#include <pthread.h>

#include <mutex>
#include <new>
#include <optional>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/byte_size.h"
#include "common/base/machine.h"
#include "common/base/thread_ceiling.h"

namespace ice {
namespace {

// No code of the project recurses deeply or keeps large arrays on the stack.
constexpr size_t kSmallStackBytes = size_t{512} << 10;

// A helper starts only while this much address space is left for the work itself.
constexpr size_t kRoomForWorkBytes = size_t{64} << 20;

absl::Status NoThread() {
  const std::optional<size_t> left = AddressSpaceLeft();
  if (left && *left < 2 * kSmallStackBytes) {
    return absl::ResourceExhaustedError(absl::StrCat(
        "cannot start a thread: ", FormatByteSize(*left), " of address space is left (ulimit -v)"));
  }
  return absl::ResourceExhaustedError(
      "cannot start a thread: the limit on processes is reached (ulimit -u, or pids.max)");
}

}  // namespace

void FitThreadsToAddressSpace() {
  static std::once_flag once;
  std::call_once(once, [] {
    if (!AddressSpaceLeft()) return;
    mallopt(M_ARENA_MAX, 1);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kSmallStackBytes);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
  });
}

absl::StatusOr<std::jthread> StartThread(std::function<void(std::stop_token)> body) {
  FitThreadsToAddressSpace();
  static std::mutex starting;  // Or two callers could both take the last place under the ceiling.
  const std::scoped_lock lock(starting);
  if (ThreadsUnderCeiling() <= 0) return NoThread();
  try {
    return std::jthread(std::move(body));
  } catch (const std::system_error&) {
    return NoThread();
  } catch (const std::bad_alloc&) {
    return NoThread();
  }
}

absl::Status ThreadGroup::Start(std::function<void()> body) {
  // The slot comes first: a thread that could not be kept would be joined while it waits for us.
  threads_.emplace_back();
  absl::StatusOr<std::jthread> thread =
      StartThread([body = std::move(body)](const std::stop_token&) { body(); });
  if (!thread.ok()) {
    threads_.pop_back();
    return thread.status();
  }
  threads_.back() = *std::move(thread);
  return absl::OkStatus();
}

bool ThreadGroup::StartHelper(std::function<void()> body) {
  return AddressSpaceLeft().value_or(kRoomForWorkBytes) >= kRoomForWorkBytes &&
         Start(std::move(body)).ok();
}

void ThreadGroup::GrowTo(int total, const std::function<void()>& body) {
  while (size() < total && StartHelper(body)) {
  }
}

void ThreadGroup::StartOrRun(const std::function<void()>& body) {
  if (!Start(body).ok()) body();
}

}  // namespace ice
