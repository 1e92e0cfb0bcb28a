#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <stop_token>
#include <vector>

#include "coordinator/pieces/state_shares.h"
#include "coordinator/pieces/sweep_call.h"
#include "coordinator/team.h"
#include "coordinator/worker_calls.h"

namespace ice {

// The workers of a team as the hosts of one sweep.
//
// Each worker keeps the states that it has made. For a pass, every shard is dealt to one worker,
// which fetches that shard's states from the others and runs it. No state passes through the
// coordinator, except to and from a snapshot. Nothing ties a shard to a worker, so one that joins
// the team takes its share from the next pass on. One that is lost takes its states with it, and
// the sweep fails.
class DividedSweep final : public polyomino::SweepHosts {
 public:
  // The team hears of each worker that fails. `stop` ends the calls at once.
  DividedSweep(const polyomino::Sweep& sweep, const WorkerCalls& calls, Team& team,
               std::stop_token stop);

  // Makes hosts of the team's members that have not been asked yet. Call it before anything else.
  // Fails only if that leaves no host.
  absl::Status Enlist();

  // What the hosts would have if they had no other job.
  std::vector<polyomino::Room> Rooms() const;

  int threads() const override;
  absl::StatusOr<polyomino::PassResult> Run(const polyomino::Pass& pass,
                                            const polyomino::Pass& next) override;
  absl::Status Read(const polyomino::Pass& pass, polyomino::StatesSink sink) override;
  absl::Status Append(const polyomino::Pass& pass, int shard, absl::string_view bytes) override;

 private:
  struct Host {
    Member member;
    std::unique_ptr<SweepCall> call;
    SweepCall::Offer offer;
    double share = 0;
    std::vector<uint64_t> waiting = {};  // The bytes that it held of each shard before this pass.
    polyomino::PassResult made = {};     // In this pass so far.
    std::vector<int> dealt = {};         // The shards of this wave.
    uint64_t load = 0;                   // The bytes that it is expected to hold.
  };

  struct Failure {
    absl::Status status = {};
    const Host* host = nullptr;  // Whose fault it is.
  };

  // Sets the hosts' shares, and the waves, for that many bytes of states.
  void Share(uint64_t bytes);

  // The host that `bytes` more would leave the least above its share.
  Host& LeastLoaded(uint64_t bytes);

  absl::Status RunWave(const polyomino::Pass& pass, const polyomino::Pass& next);
  Failure FetchAndRun(size_t number, const polyomino::Pass& pass, const polyomino::Pass& next);

  bool FitsWithout(const Member& member) const;

  // Tells the team, and returns the error for the sweep.
  absl::Status Blame(const Member& member, const absl::Status& status);

  const polyomino::Sweep sweep_;
  const WorkerCalls& calls_;
  Team& team_;
  const std::stop_token stop_;
  std::set<uint64_t> asked_;  // The ids of members.
  std::vector<Host> hosts_;
  int waves_ = 1;

  // Where Append() last put bytes. A state may be cut between two calls for one shard.
  int appended_shard_ = -1;
  Host* appended_to_ = nullptr;
};

}  // namespace ice
