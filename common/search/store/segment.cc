#include "common/search/store/segment.h"

#include <algorithm>
#include <utility>

#include "common/base/status_macros.h"

namespace ice {

Segment::Segment(Tables tables, KeyShape shape, const SpaceBudget& space)
    : tables_(std::move(tables)), shape_(shape), space_(&space) {}

void Segment::Expect(Side side, size_t keys) {
  if (!on_disk_ && !space_->SpillsFrontier()) tables_[side]->Reserve(keys);
}

absl::StatusOr<KeyList> Segment::Visit(const Arrival& arrival, std::span<uint64_t> keys) {
  const Inserted inserted = on_disk_ ? Inserted{} : Insert(arrival, keys);
  const KeyList rest = keys.subspan(inserted.taken_words);
  if (!rest.empty()) {
    if (space_->file() == nullptr) return SearchOutOfMemory();
    const Stamps stamps = arrival.stamps.From(inserted.taken_words / shape_.words);
    ICE_RETURN_IF_ERROR(Defer({arrival.side, stamps, arrival.moved}, rest));
  }
  if (!on_disk_ && space_->SpillsTables()) ICE_RETURN_IF_ERROR(SwapOut());
  return keys.first(inserted.added_words);
}

absl::Status Segment::Defer(const Arrival& arrival, KeyList keys) {
  if (deferred_ == nullptr) deferred_ = std::make_unique<DeferredKeys>(shape_, *space_);
  ICE_RETURN_IF_ERROR(deferred_->Add(arrival, keys));
  return on_disk_ ? absl::OkStatus() : SwapOut();
}

absl::Status Segment::ForEachDeferred(
    absl::FunctionRef<absl::Status(const Arrival&, KeyList)> visit) {
  if (deferred_ == nullptr) return absl::OkStatus();
  const auto show = [&](const Arrival& arrival, KeyList keys) -> absl::StatusOr<bool> {
    ICE_RETURN_IF_ERROR(visit(arrival, keys));
    return true;
  };
  return deferred_->ForEach(show).status();
}

Segment::Inserted Segment::Insert(const Arrival& arrival, std::span<uint64_t> keys) {
  Inserted done;
  while (done.taken_words < keys.size()) {
    const size_t words =
        std::min(keys.size() - done.taken_words, VisitedTable::kGroupKeys * shape_.words);
    const Stamps stamps = arrival.stamps.From(done.taken_words / shape_.words);
    const std::optional<KeyList> added =
        tables_[arrival.side]->Insert(keys.subspan(done.taken_words, words), stamps);
    if (!added) break;
    if (const KeyView met = tables_[Other(arrival.side)]->FindAny(*added);
        !met.empty() && !meeting_) {
      meeting_ = {{met.begin(), met.end()}, tables_[arrival.side]->StampOf(met)};
    }
    if (done.taken_words > done.added_words) CopyKey(*added, &keys[done.added_words]);
    done.taken_words += words;
    done.added_words += added->size();
  }
  return done;
}

absl::StatusOr<bool> Segment::Settle(NewKeysSink sink) {
  if (deferred_ == nullptr) return true;
  ICE_ASSIGN_OR_RETURN(bool fits, SwapIn(Side::kForward));
  if (fits) {
    ICE_ASSIGN_OR_RETURN(fits, SwapIn(Side::kBackward));
  }
  if (fits) {
    for (const Side side : kSides) tables_[side]->ForEachPages([](Pages& p) { p.DropCopy(); });
    ICE_ASSIGN_OR_RETURN(fits, VisitDeferred(sink));
  }
  if (fits) {
    deferred_.reset();
    bytes_on_disk_ = 0;
    on_disk_ = false;
  }
  if (!fits || space_->SpillsFrontier()) ICE_RETURN_IF_ERROR(SwapOut());
  return fits;
}

// Keys that an earlier attempt took in are repeats now, so they reach the sink only once.
absl::StatusOr<bool> Segment::VisitDeferred(NewKeysSink sink) {
  return deferred_->ForEach([&](const Arrival& arrival,
                                std::span<uint64_t> keys) -> absl::StatusOr<bool> {
    const Inserted inserted = Insert(arrival, keys);
    if (!arrival.moved) {
      ICE_RETURN_IF_ERROR(sink(arrival.side, arrival.stamps.all, keys.first(inserted.added_words)));
    }
    return inserted.taken_words == keys.size();
  });
}

absl::StatusOr<bool> Segment::FreeMemory() {
  if (on_disk_) return deferred_ == nullptr ? false : deferred_->Flush();
  ICE_RETURN_IF_ERROR(SwapOut());
  return true;
}

absl::Status Segment::SwapOut() {
  absl::Status status;
  on_disk_ = true;
  bytes_on_disk_ = 0;
  for (const Side side : kSides) {
    tables_[side]->ForEachPages([&](Pages& pages) {
      bytes_on_disk_ += pages.bytes();
      status.Update(pages.SwapOut(*space_->file()));
    });
  }
  return status;
}

absl::StatusOr<bool> Segment::SwapIn(Side side) {
  absl::StatusOr<bool> fits = true;
  tables_[side]->ForEachPages([&](Pages& pages) {
    if (fits.value_or(false)) fits = pages.SwapIn(space_->memory());
  });
  return fits;
}

absl::StatusOr<bool> Segment::Read(Side side,
                                   absl::FunctionRef<absl::Status(const VisitedTable&)> use) {
  ICE_ASSIGN_OR_RETURN(const bool fits, SwapIn(side));
  absl::Status status = fits ? use(*tables_[side]) : absl::OkStatus();
  if (on_disk_) status.Update(SwapOut());
  if (!status.ok()) return status;
  return fits;
}

Segment Segment::TakeTables(Tables empty) {
  Segment taken(std::exchange(tables_, std::move(empty)), shape_, *space_);
  taken.on_disk_ = on_disk_;
  on_disk_ = deferred_ != nullptr;
  bytes_on_disk_ = 0;
  return taken;
}

}  // namespace ice
