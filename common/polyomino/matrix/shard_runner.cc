#include "common/polyomino/matrix/shard_runner.h"

#include <algorithm>
#include <array>
#include <utility>

#include "common/base/status_macros.h"

namespace ice::polyomino {
namespace {

// The packed bytes of an average bucket. Smaller buckets stay in a nearer cache; larger ones cost
// less to set up.
constexpr size_t kBucketBytes = 4 << 10;

// Halving a bucket of fewer states would leave so many apart that the sweep might never end.
constexpr uint32_t kLeastHalvedStates = 128;

}  // namespace

ShardRunner::ShardRunner(const Strip& strip, int size, ShardStore& store, MemoryBudget& memory,
                         size_t bucket_memory)
    : strip_(strip),
      size_(size),
      store_(store),
      memory_(memory),
      packing_(strip.MostSlots()),
      full_block_(Pass::kBlockBytes - Packing::kOverrun - packing_.MostBytes(size)),
      packed_(memory),
      links_(memory),
      bucket_memory_(bucket_memory, &memory),
      bucket_(bucket_memory_),
      blocks_(memory) {}

absl::Status ShardRunner::Begin(const Pass& pass, const Pass& next) {
  pass_ = pass;
  next_ = next;
  sorter_.emplace(strip_, pass);
  next_sorter_.emplace(strip_, next);
  ends_row_ = pass.end == strip_.Slots(pass.row);
  least_squares_ = strip_.LeastSquares(pass.row);
  result_ = {.bytes_written = std::vector<uint64_t>(next.shards)};
  block_sizes_.assign(next.shards, 0);
  return blocks_.Reserve(next.shards * Pass::kBlockBytes) ? absl::OkStatus() : OutOfMemory(memory_);
}

absl::Status ShardRunner::Run(int shard, const Limits& limits) {
  if (pass_.number == 0) {
    const std::array<uint64_t, 1> once = {1};
    strip_.Start([&](const Boundary& boundary, int size) { Keep<uint64_t>(boundary, size, once); });
    return stored_;
  }
  ICE_ASSIGN_OR_RETURN(const size_t bytes, Load({pass_.number, shard}));
  ICE_RETURN_IF_ERROR(SortIntoChains(bytes));
  for (const Chain& chain : chains_) {
    if (chain.states == 0) continue;
    ICE_RETURN_IF_ERROR(limits.Check());
    ICE_RETURN_IF_ERROR(RunChain(chain));
  }
  return absl::OkStatus();
}

absl::StatusOr<PassResult> ShardRunner::End() {
  for (int shard = 0; shard < next_.shards; ++shard) StoreBlock(shard);
  ICE_RETURN_IF_ERROR(stored_);
  return std::move(result_);
}

absl::StatusOr<size_t> ShardRunner::Load(ShardId id) {
  const size_t bytes = store_.Size(id);
  if (!packed_.Reserve(bytes + Packing::kOverrun)) return OutOfMemory(memory_);
  size_t done = 0;
  ICE_RETURN_IF_ERROR(store_.Read(id, [&](absl::string_view block) {
    done += block.copy(&packed_[done], bytes - done);
    return absl::OkStatus();
  }));
  store_.Drop(id);
  result_.bytes_read += bytes;
  return bytes;
}

absl::Status ShardRunner::SortIntoChains(size_t bytes) {
  chains_.assign(bytes / kBucketBytes + 1, {});
  const auto buckets = static_cast<uint32_t>(chains_.size());
  uint32_t states = 0;
  for (size_t place = 0; place < bytes; ++states) {
    const Packing::Head head = packing_.UnpackHead(&packed_[place]);
    if (head.state.most > size_ || packing_.BytesOf(head) > bytes - place) return DamagedStates();
    if (!links_.Reserve(states + 1)) return OutOfMemory(memory_);
    Chain& chain = chains_[sorter_->BucketOf(head.state.boundary, buckets)];
    links_[states] = {static_cast<uint32_t>(place), std::exchange(chain.last, states)};
    ++chain.states;
    chain.counts += head.state.sizes();
    chain.count_bytes = std::max(chain.count_bytes, head.count_bytes);
    place += packing_.BytesOf(head);
  }
  return absl::OkStatus();
}

absl::Status ShardRunner::RunChain(const Chain& chain) {
  const bool narrow = chain.count_bytes < int{sizeof(uint64_t)};
  if (narrow && !RunBucket<uint64_t>(chain)) return RunInHalves(chain);
  if (narrow && !bucket_.overflowed()) return stored_;
  if (!RunBucket<absl::uint128>(chain)) return RunInHalves(chain);
  return bucket_.overflowed() ? DamagedStates() : stored_;
}

absl::Status ShardRunner::RunInHalves(const Chain& chain) {
  if (chain.states < kLeastHalvedStates) return OutOfMemory(memory_);
  bucket_ = Bucket(bucket_memory_);
  Chain later = {chain.last, chain.states / 2, 0, chain.count_bytes};
  uint32_t link = chain.last;
  for (uint32_t i = 0; i < later.states; ++i, link = links_[link].previous) {
    later.counts += packing_.UnpackHead(&packed_[links_[link].place]).state.sizes();
  }
  ICE_RETURN_IF_ERROR(RunChain(later));
  return RunChain(
      {link, chain.states - later.states, chain.counts - later.counts, chain.count_bytes});
}

template <typename Count>
bool ShardRunner::RunBucket(const Chain& chain) {
  if (!bucket_.Reset<Count>(chain.states, chain.counts)) return false;
  for (uint32_t i = 0, link = chain.last; i < chain.states; ++i, link = links_[link].previous) {
    const char* const packed = &packed_[links_[link].place];
    const Packing::Head head = packing_.UnpackHead(packed);
    packing_.UnpackCounts(packed, head, bucket_.Add<Count>(head.state));
  }
  for (int slot = pass_.begin; slot < pass_.end; ++slot) {
    if (!bucket_.Step<Count>(strip_, strip_.CellAt(pass_.row, slot))) return false;
    if (bucket_.overflowed()) return true;
  }
  for (const State& state : bucket_.states()) {
    Keep(state.boundary, state.least, bucket_.CountsOf<Count>(state));
  }
  return true;
}

template <typename Count>
void ShardRunner::Keep(Boundary boundary, int least, std::span<const Count> counts) {
  if (ends_row_) {
    const int too_small = std::max(least_squares_ - least, 0);
    if (too_small >= std::ssize(counts) || (boundary.squares == 0 && pass_.row >= 0)) return;
    least += too_small;
    counts = counts.subspan(too_small);
    if (boundary.IsWhole()) {
      for (int size = least; const Count count : counts) {
        result_.pieces[size++] += absl::uint128{count} * strip_.Copies(pass_.row);
      }
    }
    boundary = strip_.ForNextRow(boundary, pass_.row);
  }
  const int shard = next_sorter_->ShardOf(boundary);
  char* const block = &blocks_[shard * Pass::kBlockBytes];
  block_sizes_[shard] = packing_.Pack(boundary, least, counts, block + block_sizes_[shard]) - block;
  if (block_sizes_[shard] > full_block_) StoreBlock(shard);
}

void ShardRunner::StoreBlock(int shard) {
  const size_t bytes = std::exchange(block_sizes_[shard], 0);
  if (bytes == 0 || !stored_.ok()) return;
  stored_ = store_.Append({next_.number, shard}, {&blocks_[shard * Pass::kBlockBytes], bytes});
  result_.bytes_written[shard] += bytes;
}

}  // namespace ice::polyomino
