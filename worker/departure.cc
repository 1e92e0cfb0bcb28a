#include "worker/departure.h"

#include "absl/time/time.h"
#include "common/base/waiting.h"

namespace ice {
namespace {

// Slurm and the Compose file allow 30 seconds.
constexpr absl::Duration kLongestStay = absl::Seconds(25);
constexpr absl::Duration kLongestSilence = absl::Seconds(2);

}  // namespace

void Departure::AwaitRelief() {
  announced_ = true;
  const absl::Duration began = Uptime();
  absl::Duration last_order = began;
  while (seats_ > 0 && Uptime() < began + kLongestStay && Uptime() < last_order + kLongestSilence) {
    const uint64_t done = orders_done_;
    SleepFor(absl::Milliseconds(5), {});
    if (orders_begun_ != done) last_order = Uptime();
  }
}

}  // namespace ice
