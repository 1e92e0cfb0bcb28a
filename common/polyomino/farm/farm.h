// The ordered seed farm. Growers take batches as they become free, and the results come out in the
// order of their seeds, each exactly once. So the output is the same for any growers, whether they
// are threads or stand for the threads of other machines.
//
// Growers run only a few batches ahead of the sink: a slow reader holds them back, and memory
// stays flat.

#pragma once

#include <functional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "common/base/limits.h"
#include "common/polyomino/farm/seed_splitter.h"

namespace ice::polyomino {

// The result of one batch, and how far that takes the request.
struct Delivery {
  BatchResult result = {};
  Seed last_seed = {};  // As PieceRequest::after, it asks for the rest.
  double progress = 0;  // See Batch.
};

// Does what Grow() does for the farm's query, and returns soon after `limits` fail. One that
// returns an error is not called again, and its batch goes to another.
using Grower =
    std::function<absl::StatusOr<BatchResult>(std::span<const Seed>, const Limits& limits)>;

// Receives deliveries in order, on the thread that runs the farm. An error ends the run.
using DeliverySink = std::function<absl::Status(const Delivery&)>;

// Gives growers that have become available. Called on the farm's thread, about once a second.
using Recruiter = std::function<std::vector<Grower>()>;

// Gives each of `growers`, at least one, a thread, as far as the system allows. Ends early with the
// error of `sink`, of `limits`, or of the last grower when all have failed.
absl::Status RunFarm(const PieceRequest& request, std::span<const Grower> growers,
                     const Limits& limits, const DeliverySink& sink,
                     const Recruiter& recruit = nullptr);

// Has one grower do a batch on the caller's thread, and delivers it.
absl::Status GrowAndDeliver(Batch batch, const Grower& grow, const Limits& limits,
                            const DeliverySink& sink);

// How to share one machine's threads among growers, when there are `machines` in all and its
// memory has room for `most_sweeps` at once: the threads of each grower.
//
// Growers that run sweeps are few, with many threads each. Every sweep in flight takes its memory,
// and more growers need sweeps split, which adds work.
std::vector<int> ThreadsOfGrowers(const Query& query, int threads, int machines, int most_sweeps);

// The farm with limits.threads threads of this machine, or as many as it gives. One thread, or a
// tiny query, starts none. Sweeps run one at a time if they are to be saved, or do not fit the
// memory side by side. If one cannot fit even alone, that is ResourceExhausted at once.
absl::Status RunLocalFarm(const PieceRequest& request, const Limits& limits,
                          const DeliverySink& sink, const GrowOptions& options = {});

}  // namespace ice::polyomino
