#include "worker/membership.h"

#include <algorithm>

#include "common/base/waiting.h"
#include "common/cluster/net/log.h"
#include "common/cluster/rpc/dialer.h"
#include "ice/v1/coordinator.grpc.pb.h"

namespace ice {
namespace {

// The pause between tries doubles. A shorter one rejoins sooner, and knocks more often.
constexpr absl::Duration kFirstPause = absl::Milliseconds(50);
constexpr absl::Duration kLongestPause = absl::Seconds(1);

// Returns when the membership has ended or was refused, with the reason.
absl::Status JoinOnce(const Address& coordinator, const Address& own, const Access& access,
                      const std::stop_token& stop, absl::FunctionRef<void()> on_joined) {
  Call call(access, stop);
  const auto stream = v1::Coordinator::Stub(Dial({coordinator}, access)).Join(call.context());
  v1::JoinRequest request;
  if (!own.IsAllInterfaces()) request.set_host(own.host);
  request.set_port(own.port);
  stream->Write(request);
  for (v1::Joined joined; stream->Read(&joined);) on_joined();
  return WhyEnded(*stream);
}

}  // namespace

void StayInPool(const Address& coordinator, const Address& own, const Access& access,
                const std::stop_token& stop) {
  absl::Duration pause = kFirstPause;
  absl::Status logged;
  do {
    const absl::Status failure = JoinOnce(coordinator, own, access, stop, [&] {
      Log(LogLevel::kInfo, "joined ", coordinator.ToString());
      pause = kFirstPause;
      logged = absl::OkStatus();
    });
    if (failure != logged && !stop.stop_requested()) {
      Log(LogLevel::kWarn, "coordinator ", coordinator.ToString(), ": ", failure.message(),
          "; trying again");
      logged = failure;
    }
    pause = std::min(2 * pause, kLongestPause);
  } while (SleepFor(pause, stop));
}

}  // namespace ice
