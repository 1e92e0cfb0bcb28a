#include "common/search/host/shards.h"

#include <algorithm>
#include <string>
#include <utility>

#include "common/base/status_macros.h"

namespace ice {
namespace {

// The most keys in the sample of one side's frontier. That is enough to tell how often each cell
// changes, and how even the partitions are.
constexpr size_t kSampleKeys = 4096;
constexpr size_t kMostSampleWords = size_t{1} << 15;

absl::Status ExportSample(size_t words, Frontier& frontier, MessageHeader header, Outbox& outbox) {
  const size_t stride = frontier.size() / std::min(kSampleKeys, kMostSampleWords / words) + 1;
  size_t next = 0;
  return frontier.ForEach([&](KeyList keys, Stamps /*stamps*/) {
    for (; next < keys.size(); next += stride * words) {
      ICE_RETURN_IF_ERROR(outbox.Add(0, header, keys.subspan(next, words)));
    }
    next -= keys.size();
    return absl::OkStatus();
  });
}

}  // namespace

absl::Status ShardRouter::Add(MessageHeader header, KeyList keys, const Stamp* stamps) {
  const size_t words = lane_.context().problem.shape().words;
  const size_t most_words = MostKeysPerMessage(lane_.context().problem.shape()) * words;
  while (!keys.empty()) {
    const KeyList some = keys.first(std::min(keys.size(), most_words));
    SortByDestination(some, stamps);
    for (size_t destination = 0, begin = 0; destination < ends_.size(); ++destination) {
      const size_t end = ends_[destination];
      if (end > begin) ICE_RETURN_IF_ERROR(Deliver(destination, header, begin, end));
      begin = end;
    }
    keys = keys.subspan(some.size());
    if (stamps != nullptr) stamps += some.size() / words;
  }
  return absl::OkStatus();
}

void ShardRouter::SortByDestination(KeyList keys, const Stamp* stamps) {
  const LaneContext& context = lane_.context();
  const size_t segments = context.store.segments();
  WithKeyWords(context.problem.shape().words, [&](auto words) {
    destinations_.resize(keys.size() / words);
    ends_.assign(segments + context.map->hosts, 0);
    const SegmentChooser segment_of = context.store.chooser();
    for (size_t i = 0; i < destinations_.size(); ++i) {
      const KeyView key = keys.subspan(i * words, words);
      const size_t owner = context.map->OwnerOf(key);
      const size_t foreign = -size_t{owner != context.seat};
      ++ends_[destinations_[i] = (segment_of(key) & ~foreign) | ((segments + owner) & foreign)];
    }
    uint32_t passed = 0;
    for (uint32_t& end : ends_) passed += std::exchange(end, passed);
    sorted_keys_.resize(keys.size());
    sorted_stamps_.resize(stamps == nullptr ? 0 : passed);
    for (size_t i = 0; i < destinations_.size(); ++i) {
      const size_t place = ends_[destinations_[i]]++;
      CopyKey(keys.subspan(i * words, words), &sorted_keys_[place * words]);
      if (stamps != nullptr) sorted_stamps_[place] = stamps[i];
    }
  });
}

absl::Status ShardRouter::Deliver(size_t destination, MessageHeader header, size_t begin,
                                  size_t end) {
  PositionStore& store = lane_.context().store;
  const size_t words = lane_.context().problem.shape().words;
  const std::span keys = std::span(sorted_keys_).subspan(begin * words, (end - begin) * words);
  const Stamp* stamps = sorted_stamps_.empty() ? nullptr : &sorted_stamps_[begin];
  if (destination >= store.segments()) {
    if (outbox_ != nullptr)
      return outbox_->Add(destination - store.segments(), header, keys, stamps);
    return absl::InvalidArgumentError("a shard holds a position of another host");
  }
  if (header.kind == MessageKind::kFrontierShard) {
    return lane_.Enqueue(header.side, header.stamp, keys);
  }
  const Arrival arrival = {.side = header.side, .stamps = {header.stamp, stamps}, .moved = true};
  return store.Visit(destination, arrival, keys).status();
}

absl::Status ShardRouter::Redistribute(BySide<int64_t> expected) {
  PositionStore& store = lane_.context().store;
  for (size_t segment = 0; segment < store.segments(); ++segment) {
    ICE_RETURN_IF_ERROR(store.Drain(segment, expected, [&](Side side, KeyList keys, Stamps stamps) {
      return Add({MessageKind::kVisitedShard, side}, keys, stamps.each);
    }));
  }
  for (const Side side : kSides) {
    ICE_RETURN_IF_ERROR(store.frontier(side).Drain([&](KeyList keys, Stamps stamps) {
      return Add({MessageKind::kFrontierShard, side, stamps.all}, keys, nullptr);
    }));
  }
  return absl::OkStatus();
}

absl::Status ExportShards(const Problem& problem, PositionStore& store, Selection selection,
                          ShardSink sink) {
  const KeySender send = [sink](int /*host*/, const std::string& shard) { return sink(shard); };
  Outbox outbox(problem.shape(), 1, send);
  for (const Side side : kSides) {
    const Selection this_side =
        side == Side::kForward ? Selection::kForwardVisited : Selection::kBackwardVisited;
    if (selection == Selection::kEverything || selection == this_side) {
      ICE_RETURN_IF_ERROR(store.ForEachVisited(side, [&](KeyList keys, Stamps stamps) {
        return outbox.Add(0, {MessageKind::kVisitedShard, side}, keys, stamps.each);
      }));
    }
    if (selection == Selection::kEverything) {
      ICE_RETURN_IF_ERROR(store.frontier(side).ForEach([&](KeyList keys, Stamps stamps) {
        return outbox.Add(0, {MessageKind::kFrontierShard, side, stamps.all}, keys);
      }));
    } else if (selection == Selection::kFrontierSample) {
      ICE_RETURN_IF_ERROR(ExportSample(problem.shape().words, store.frontier(side),
                                       {MessageKind::kFrontierShard, side}, outbox));
    }
  }
  return outbox.Flush();
}

}  // namespace ice
