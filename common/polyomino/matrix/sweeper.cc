#include "common/polyomino/matrix/sweeper.h"

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>

#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "common/polyomino/matrix/shard_store.h"
#include "common/polyomino/matrix/sweep_costs.h"
#include "common/polyomino/matrix/sweep_snapshot.h"

namespace ice::polyomino {
namespace {

constexpr absl::Duration kWatchEvery = absl::Milliseconds(200);

class Sweeper {
 public:
  Sweeper(const Sweep& sweep, SweepHosts& hosts, SnapshotStore* snapshots)
      : sweep_(sweep),
        strip_(Strip::Of(sweep, {})),
        hosts_(hosts),
        snapshots_(snapshots),
        position_{FirstPass(*strip_)} {}

  absl::StatusOr<CountsBySize> Run(const Limits& limits, SweepWatcher watch) {
    if (snapshots_ != nullptr) ICE_RETURN_IF_ERROR(Restore(watch));
    absl::Duration saved_at = Uptime();
    absl::Duration watched_at = saved_at;
    ICE_RETURN_IF_ERROR(limits.Check());
    while (true) {
      ICE_RETURN_IF_ERROR(RunPass());
      if (position_.bytes == 0) return position_.pieces;
      const absl::Duration now = Uptime();
      if (now - watched_at >= kWatchEvery) {
        watch(ShareDone(), false);
        watched_at = now;
      }
      const absl::Status goes_on = limits.Check();
      if (snapshots_ != nullptr && (!goes_on.ok() || now - saved_at >= snapshots_->interval())) {
        ICE_RETURN_IF_ERROR(SaveSweep(sweep_, position_, hosts_, *snapshots_));
        saved_at = Uptime();
      }
      ICE_RETURN_IF_ERROR(goes_on);
    }
  }

 private:
  absl::Status Restore(SweepWatcher watch) {
    ICE_ASSIGN_OR_RETURN(const std::optional<SweepPosition> saved,
                         RestoreSweep(sweep_, *strip_, hosts_, *snapshots_));
    if (!saved) return absl::OkStatus();
    position_ = *saved;
    watch(ShareDone(), true);
    return absl::OkStatus();
  }

  absl::Status RunPass() {
    // A pass leaves about as many states as it finds. The first finds none, and may leave many.
    const uint64_t expected = position_.pass.number == 0 ? NeedOf(sweep_).states : position_.bytes;
    const Pass next = PassAfter(position_.pass, *strip_, expected, hosts_.threads());
    ICE_ASSIGN_OR_RETURN(const PassResult result, hosts_.Run(position_.pass, next));

    // States that went missing on their way would make the count too low in silence.
    if (result.bytes_read != position_.bytes || next.row > Sweep::kNoEnd) return DamagedStates();
    position_.pass = next;
    position_.bytes = result.TotalWritten();
    std::ranges::transform(position_.pieces, result.pieces, position_.pieces.begin(), std::plus());
    return absl::OkStatus();
  }

  double ShareDone() const {
    const Pass& pass = position_.pass;
    return EstimatedShare(sweep_, pass.row + 1.0 * pass.begin / strip_->Slots(pass.row));
  }

  const Sweep& sweep_;
  const std::unique_ptr<const Strip> strip_;
  SweepHosts& hosts_;
  SnapshotStore* const snapshots_;
  SweepPosition position_;
};

}  // namespace

absl::StatusOr<CountsBySize> RunSweep(const Sweep& sweep, SweepHosts& hosts, const Limits& limits,
                                      SnapshotStore* snapshots, SweepWatcher watch) {
  return Sweeper(sweep, hosts, snapshots).Run(limits, watch);
}

}  // namespace ice::polyomino
