#include "common/polyomino/matrix/pass.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace ice::polyomino {
namespace {

// Longer passes pack and move the states less often, but leave fewer slots to sort them by.
constexpr int kLeastPassSlots = 3;
constexpr int kMostPassSlots = 7;

// Each slot that the states are sorted by divides the largest bucket by about this.
constexpr double kDivisorOfSlot = 2.2;

// With fewer shards, threads wait for the last one. Smaller shards are not worth a thread.
constexpr uint64_t kShardsPerThread = 4;
constexpr uint64_t kLeastShardBytes = 16 << 10;

// The size that a pass's largest bucket should not exceed, in a sweep with `bytes` of states. Like
// a thread's other needs, it grows as the square root of those.
double LargestBucketBytes(uint64_t bytes) {
  return std::max(16 * std::sqrt(static_cast<double>(bytes)), 24e3);
}

// A pass leaves alone as many slots as it takes to sort the states into buckets of that size.
int MostSlotsOfPass(int slots, uint64_t bytes) {
  int left_out = 1;  // The slots beside the pass do not help to sort.
  for (auto largest = static_cast<double>(bytes); largest > LargestBucketBytes(bytes); ++left_out) {
    largest /= kDivisorOfSlot;
  }
  return std::clamp(slots - left_out, kLeastPassSlots, kMostPassSlots);
}

int ShardsFor(uint64_t bytes, int threads) {
  // A thread holds one shard that it reads, and a block for each that it writes. Together those are
  // least when there are as many shards as one has blocks.
  const auto leanest =
      static_cast<uint64_t>(std::sqrt(static_cast<double>(bytes) / Pass::kBlockBytes));
  const uint64_t wanted = std::max(leanest, threads > 1 ? kShardsPerThread * threads : 1);
  return static_cast<int>(
      std::clamp<uint64_t>(std::min(wanted, bytes / kLeastShardBytes), 1, Pass::kMostShards));
}

}  // namespace

Pass FirstPass(const Strip& strip) {
  return {.row = strip.StartRow(), .end = strip.Slots(strip.StartRow())};
}

Pass PassAfter(const Pass& pass, const Strip& strip, uint64_t bytes, int threads) {
  const bool new_row = pass.end == strip.Slots(pass.row);
  const int row = new_row ? pass.row + 1 : pass.row;
  const int begin = new_row ? 0 : pass.end;
  const int slots_left = strip.Slots(row) - begin;
  const int most = MostSlotsOfPass(strip.Slots(row), bytes);
  const int passes_left = (slots_left + most - 1) / most;
  return {pass.number + 1, row, begin, begin + slots_left / passes_left, ShardsFor(bytes, threads)};
}

int ThreadsWorthUsing(uint64_t bytes, int threads) {
  return static_cast<int>(
      std::clamp<uint64_t>(bytes / (kShardsPerThread * kLeastShardBytes), 1, threads));
}

bool IsPassOf(const Strip& strip, const Pass& pass) {
  if (pass.number <= 0) return pass == FirstPass(strip);
  return pass.row >= 0 && pass.row <= Sweep::kNoEnd && pass.begin >= 0 && pass.begin < pass.end &&
         pass.end <= strip.Slots(pass.row) && pass.shards >= 1 && pass.shards <= Pass::kMostShards;
}

uint64_t PassResult::TotalWritten() const {
  return std::accumulate(bytes_written.begin(), bytes_written.end(), uint64_t{0});
}

void PassResult::Add(const PassResult& other) {
  bytes_read += other.bytes_read;
  bytes_written.resize(std::max(bytes_written.size(), other.bytes_written.size()));
  std::ranges::transform(other.bytes_written, bytes_written, bytes_written.begin(), std::plus());
  std::ranges::transform(pieces, other.pieces, pieces.begin(), std::plus());
}

Sorter::Sorter(const Strip& strip, const Pass& pass) : shards_(pass.shards) {
  // A pass may also fill the slot before it, and drop the square after it.
  const uint32_t slots = (1U << pass.end) - (1U << pass.begin);
  other_slots_ = ~(slots << 1 | slots | slots >> 1);
  for (int slot = pass.begin; slot < pass.end; ++slot) {
    other_walls_ &= ~strip.CellAt(pass.row, slot).walls;
  }
}

}  // namespace ice::polyomino
