#include "common/search/driver/driven_search.h"

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "common/base/status_macros.h"
#include "common/search/driver/local_transport.h"
#include "common/search/driver/locality.h"
#include "common/search/host/wire.h"

namespace ice {
namespace {

// A search of this many positions keeps the pruning that it has. Stronger pruning may shrink the
// rest of it, but would cost all that is done.
constexpr int64_t kLargePositions = int64_t{1} << 22;

constexpr size_t kMostKeptSampleWords = size_t{1} << 15;

// Steps through the partitions in no order that a map is likely to have.
constexpr size_t kPartitionStride = 1583;

// Ranks a pruning: first by the cells that it freezes, then by the slides that it deletes, and then
// by the patterns that it excludes. The window proofs only ever add to each.
std::tuple<int64_t, int64_t, int64_t> StrengthOf(const Pruning& pruning) {
  int64_t excluded_patterns = 0;
  for (const WindowTable& window : pruning.windows) {
    excluded_patterns += int64_t{1} << window.cells.size();
    for (const uint64_t word : window.viable) excluded_patterns -= CountOnes(word);
  }
  return {-pruning.changeable.CountBits(),
          pruning.slides ? -std::ssize(*pruning.slides) : std::numeric_limits<int64_t>::min(),
          excluded_patterns};
}

bool RepaysRestart(const SearchStats& stats, const Pruning* older, const Pruning* newer) {
  if (newer == nullptr || stats.positions() >= kLargePositions) return false;
  return older == nullptr || StrengthOf(*newer) > StrengthOf(*older);
}

// The bytes of the head to resume from, or none. It fills `head`, and puts its pruning in `spec`.
absl::StatusOr<std::string> FindSnapshot(SnapshotStore& store, SearchSpec& spec,
                                         SnapshotHead& head) {
  ICE_RETURN_IF_ERROR(CheckSpec(spec));
  ICE_ASSIGN_OR_RETURN(std::string bytes, store.LoadHead(SnapshotName(spec.goal, spec.puzzle)));
  if (bytes.empty()) return "";
  ICE_ASSIGN_OR_RETURN(SnapshotHead found, ParseHead(spec, bytes));
  if (spec.goal == SearchGoal::kCount) spec.pruning = found.pruning = nullptr;
  if (!CheckSpec({spec.goal, spec.puzzle, found.pruning}).ok()) return DamagedSnapshot();
  if (RepaysRestart(found.state.stats, found.pruning.get(), spec.pruning.get())) return "";
  spec.pruning = found.pruning;
  head = std::move(found);
  return bytes;
}

bool KeysFit(const SnapshotHead& head, const PositionSpace& space) {
  const auto fit = [&](const Key& keys) {
    return keys.size() % space.shape().words == 0 && space.Holds(keys);
  };
  return head.state.farthest.size() <= space.shape().words && fit(head.state.farthest) &&
         fit(head.frontier_sample.forward) && fit(head.frontier_sample.backward);
}

void ThinOut(Key& keys, size_t words) {
  const size_t stride = keys.size() / kMostKeptSampleWords + 1;
  size_t kept = 0;
  for (size_t i = 0; i < keys.size(); i += stride * words, kept += words) {
    CopyKey({&keys[i], words}, &keys[kept]);
  }
  keys.resize(kept);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Search>> Search::Create(const SearchSpec& spec, const Limits& limits,
                                                       const SearchStorage& storage) {
  return DrivenSearch::Create(spec, limits, storage);
}

absl::StatusOr<std::unique_ptr<DrivenSearch>> DrivenSearch::Create(SearchSpec spec,
                                                                   const Limits& limits,
                                                                   const SearchStorage& storage) {
  SnapshotHead head;
  std::string head_bytes;
  if (storage.snapshots != nullptr) {
    ICE_ASSIGN_OR_RETURN(head_bytes, FindSnapshot(*storage.snapshots, spec, head));
  }
  ICE_ASSIGN_OR_RETURN(auto problem, Problem::Create(spec, *limits.memory));
  if (!KeysFit(head, problem->space())) return DamagedSnapshot();
  std::unique_ptr<DrivenSearch> search(
      new DrivenSearch(std::move(spec), std::move(problem), std::move(head), limits, storage));
  search->unread_head_ = std::move(head_bytes);
  ICE_RETURN_IF_ERROR(search->Start());
  return search;
}

DrivenSearch::DrivenSearch(SearchSpec spec, std::shared_ptr<const Problem> problem,
                           SnapshotHead head, const Limits& limits, SearchStorage storage)
    : spec_(std::move(spec)),
      problem_(std::move(problem)),
      storage_(std::move(storage)),
      limits_(limits),
      round_limits_(limits),
      driver_(*problem_, round_limits_, std::move(head.state)),
      frontier_sample_(std::move(head.frontier_sample)) {
  if (storage_.snapshots == nullptr) return;
  round_limits_ = {.threads = limits.threads, .memory = limits.memory};
  next_snapshot_ = Now() + storage_.snapshots->interval();
}

// A search that is over before it starts needs no host.
absl::Status DrivenSearch::Start() {
  if (spec_.goal != SearchGoal::kCount) {
    const KeyView end = problem_->root(Side::kBackward);
    if (end.empty()) result_ = RanDry{Side::kBackward, 0};
    if (std::ranges::equal(end, problem_->root(Side::kForward))) result_ = FoundMoves{};
  }
  return searching() && !resumes() ? StartLocalHost() : absl::OkStatus();
}

absl::Status DrivenSearch::StartLocalHost() {
  std::shared_ptr<SpillFile> file;
  if (!storage_.spill_folder.empty()) {
    ICE_ASSIGN_OR_RETURN(file, SpillFile::Share(storage_.spill_folder));
  }
  auto host = std::make_unique<PartitionedHost>(problem_, 0, *limits_.memory, std::move(file));
  if (!resumes()) ICE_RETURN_IF_ERROR(host->PlantRoots());
  local_ = std::make_unique<LocalTransport>(std::move(host), round_limits_);
  if (resumes()) return FillHosts(*local_, PartitionMap::OneHost(shape()));
  transport_ = local_.get();
  return absl::OkStatus();
}

absl::StatusOr<SearchResult> DrivenSearch::Advance(Effort effort) {
  const Effort before = stats().effort;
  while (searching()) {
    result_ = RunRound(effort - (stats().effort - before));
    // A last sliver of effort would make a round that is too small to share.
    if (stats().effort - before >= effort - effort / 4) break;
  }
  if (!result_.ok()) local_.reset();
  return result_;
}

absl::StatusOr<SearchResult> DrivenSearch::RunRound(Effort effort) {
  if (storage_.snapshots != nullptr) {
    if (absl::Status stop = limits_.Check(); !stop.ok()) {
      SaveIfInterrupted();
      return stop;
    }
    if (resumes()) {
      ICE_RETURN_IF_ERROR(StartLocalHost());
    } else if (Now() >= next_snapshot_) {
      ICE_RETURN_IF_ERROR(TakeSnapshot());
    }
  }
  return driver_.RunRound(*transport_, effort);
}

void DrivenSearch::SaveIfInterrupted() {
  if (storage_.snapshots != nullptr && storage_.snapshots->interrupted()) Save().IgnoreError();
}

absl::Status DrivenSearch::Save() {
  if (storage_.snapshots == nullptr || !searching() || resumes()) return absl::OkStatus();
  return Record(TakeSnapshot());
}

absl::Status DrivenSearch::TakeSnapshot() {
  const absl::Time began = Now();
  ICE_RETURN_IF_ERROR(driver_.Quiesce(*transport_));
  ICE_RETURN_IF_ERROR(TakeSample());
  ICE_RETURN_IF_ERROR(storage_.snapshots->Save(
      SnapshotName(spec_.goal, spec_.puzzle),
      FormatHead(spec_, {spec_.pruning, driver_.state(), frontier_sample_}),
      [&](ShardSink sink) { return transport_->Export(Selection::kEverything, sink); }));
  // However short the interval, half of the time goes to the search.
  const absl::Time ended = Now();
  next_snapshot_ = ended + std::max(storage_.snapshots->interval(), ended - began);
  return absl::OkStatus();
}

absl::Status DrivenSearch::TakeSample() {
  frontier_sample_ = {};
  Message message;
  const auto keep = [&](absl::string_view shard) {
    ICE_RETURN_IF_ERROR(Unpack(shard, problem_->space(), message));
    Key& keys = frontier_sample_[message.header.side];
    keys.insert(keys.end(), message.keys.begin(), message.keys.end());
    return absl::OkStatus();
  };
  ICE_RETURN_IF_ERROR(transport_->Export(Selection::kFrontierSample, keep));
  for (const Side side : kSides) ThinOut(frontier_sample_[side], shape().words);
  return absl::OkStatus();
}

absl::StatusOr<Key> DrivenSearch::MaskFor(int hosts) {
  if (hosts == 1 || !searching()) return FullMask(shape());
  if (!resumes()) ICE_RETURN_IF_ERROR(Record(TakeSample()));
  return ChooseMask(*problem_, frontier_sample_, hosts);
}

absl::Status DrivenSearch::HandOver(SearchTransport& transport, const PartitionMap& map) {
  if (!searching()) return result_.status();
  if (transport_ != local_.get()) return absl::InternalError("the search was handed over twice");
  if (!resumes()) ICE_RETURN_IF_ERROR(Record(driver_.Quiesce(*local_)));
  ICE_RETURN_IF_ERROR(Record(FillHosts(transport, map)));
  driver_.WidenRounds();
  local_.reset();
  return absl::OkStatus();
}

// A shard may go to any host, which sends on what it does not own. Large hosts get more of them.
absl::Status DrivenSearch::FillHosts(SearchTransport& transport, const PartitionMap& map) {
  size_t shards = 0;
  const auto import = [&](absl::string_view shard) {
    // Reading a snapshot can be given up at any time, since it stays as it is.
    ICE_RETURN_IF_ERROR((resumes() ? limits_ : round_limits_).Check());
    return transport.Import(map.owners[++shards * kPartitionStride % map.owners.size()], shard);
  };
  ICE_RETURN_IF_ERROR(driver_.Place(transport, map, [&] {
    return resumes() ? storage_.snapshots->LoadShards(unread_head_, import)
                     : local_->Export(Selection::kEverything, import);
  }));
  if (resumes()) next_snapshot_ = Now() + storage_.snapshots->interval();
  unread_head_.clear();
  transport_ = &transport;
  return absl::OkStatus();
}

absl::Status DrivenSearch::Rearrange(const PartitionMap& map) {
  if (!searching()) return result_.status();
  ICE_RETURN_IF_ERROR(Record(driver_.Quiesce(*transport_)));
  return Record(driver_.Place(*transport_, map, [] { return absl::OkStatus(); }));
}

absl::Status DrivenSearch::ForEachPosition(Side side, PositionVisitor visit) {
  ICE_RETURN_IF_ERROR(result_.status());
  if (transport_ == nullptr) return absl::OkStatus();
  Message message;
  Difference difference;
  int64_t shown = 0;
  const auto show = [&](absl::string_view shard) {
    ICE_RETURN_IF_ERROR(Unpack(shard, problem_->space(), message));
    for (KeyList keys = message.keys; !keys.empty(); keys = keys.subspan(shape().words), ++shown) {
      problem_->space().Compare(keys.first(shape().words), problem_->root(side), difference);
      ICE_RETURN_IF_ERROR(visit(difference));
    }
    return absl::OkStatus();
  };
  ICE_RETURN_IF_ERROR(transport_->Export(
      side == Side::kForward ? Selection::kForwardVisited : Selection::kBackwardVisited, show));
  if (shown == stats().visited[side]) return absl::OkStatus();
  return absl::InternalError("a shard of the search was lost or repeated");
}

bool DrivenSearch::WorthRestartingWith(const Pruning* pruning) const {
  return RepaysRestart(stats(), spec_.pruning.get(), pruning);
}

Difference DrivenSearch::Farthest() const {
  Difference difference;
  const Key& key = driver_.state().farthest;
  if (!key.empty()) problem_->space().Compare(key, problem_->root(Side::kForward), difference);
  return difference;
}

absl::Status DrivenSearch::Record(const absl::Status& status) {
  if (!status.ok() && result_.ok()) {
    result_ = status;
    local_.reset();
  }
  return status;
}

}  // namespace ice
