#include "common/polyomino/farm/saved_work.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "common/base/status_macros.h"
#include "common/checkpoint/fields.h"

namespace ice::polyomino {
namespace {

// Changes with the records, the tree of seeds, and the meaning of a sweep's states.
constexpr absl::string_view kSavedFormat = "pieces 1";

constexpr absl::string_view kWorkKey = "";

constexpr size_t kStateRecordBytes = size_t{1} << 20;
constexpr uint64_t kWholeProgress = uint64_t{1} << 40;

void PutNumbers(std::initializer_list<int64_t> numbers, std::string& record) {
  for (const int64_t number : numbers) PutNumber(number, record);
}

void PutCount(absl::uint128 count, std::string& record) {
  PutNumber(absl::Uint128High64(count), record);
  PutNumber(absl::Uint128Low64(count), record);
}

absl::uint128 TakeCount(FieldReader& fields) {
  const uint64_t high = fields.Number();
  return absl::MakeUint128(high, fields.Number());
}

int TakeSmall(FieldReader& fields, int most = Sweep::kNoEnd) {
  return static_cast<int>(fields.Number(most));
}

void PutDelivered(const Delivered& delivered, std::string& record) {
  PutBytes(std::string(delivered.last_seed.begin(), delivered.last_seed.end()), record);
  PutNumber(static_cast<uint64_t>(std::clamp(delivered.progress, 0.0, 1.0) * kWholeProgress),
            record);
  PutNumber(delivered.listed, record);
  const std::vector<Subtotal> subtotals = delivered.table.Subtotals();
  PutNumber(subtotals.size(), record);
  for (const Subtotal& subtotal : subtotals) {
    PutCount(subtotal.count, record);
    PutNumbers({subtotal.term, subtotal.size}, record);
  }
}

Delivered TakeDelivered(const Query& query, FieldReader& fields) {
  const absl::string_view seed = fields.Bytes();
  Delivered delivered = {Seed(seed.begin(), seed.end()),
                         static_cast<double>(fields.Number(kWholeProgress)) / kWholeProgress,
                         fields.Number()};
  for (int left = TakeSmall(fields, kTerms * query.size); left > 0; --left) {
    delivered.table.Add(std::array{
        Subtotal{TakeCount(fields), TakeSmall(fields, kTerms - 1), TakeSmall(fields, query.size)}});
  }
  return delivered;
}

void PutSweeper(const Sweeper& sweeper, std::string& record) {
  const Sweep& sweep = sweeper.sweep();
  const Sweeper::Position& position = sweeper.position();
  PutNumbers({static_cast<int>(sweep.region), sweep.size, sweep.width, sweep.offset,
              sweep.first_row, sweep.end_row, position.row, position.first_slot, position.end_slot},
             record);
  PutNumber(position.states, record);
  PutNumber(position.steps, record);
  for (const absl::uint128 count : position.pieces) PutCount(count, record);
}

void PutState(const Sweeper::SavedState& state, std::string& record) {
  const Boundary& boundary = state.boundary;
  PutNumbers(
      {boundary.squares, boundary.arc_starts, boundary.arc_ends, boundary.walls,
       boundary.ring_arc + 1, state.past_stage ? 1 : 0, state.least, std::ssize(state.counts)},
      record);
  for (const absl::uint128 count : state.counts) PutCount(count, record);
}

absl::Status RestoreStates(absl::string_view record, Sweeper& sweeper) {
  std::vector<absl::uint128> counts;
  for (FieldReader fields(record); !fields.finished();) {
    const auto slots = [&] { return static_cast<uint32_t>(fields.Number(UINT32_MAX)); };
    Sweeper::SavedState state = {
        .boundary = {slots(), slots(), slots(), static_cast<uint16_t>(TakeSmall(fields)),
                     static_cast<int16_t>(TakeSmall(fields) - 1)},
        .past_stage = TakeSmall(fields, 1) == 1,
        .least = TakeSmall(fields),
        .counts = {}};
    counts.resize(TakeSmall(fields));
    for (absl::uint128& count : counts) count = TakeCount(fields);
    if (!fields.ok()) return absl::InvalidArgumentError("a state is cut short");
    state.counts = counts;
    ICE_RETURN_IF_ERROR(sweeper.Restore(state));
  }
  return absl::OkStatus();
}

}  // namespace

void Delivered::Add(const Query& query, const Delivery& delivery) {
  last_seed = delivery.last_seed;
  progress = delivery.progress;
  listed += delivery.result.squares.size() / query.size;
  table.Add(delivery.result.subtotals);
}

absl::StatusOr<SavedWork> SavedWork::Open(const CheckpointSettings& settings, const Query& query,
                                          Slice slice, uint64_t variant) {
  std::string job;
  PutBytes(kSavedFormat, job);
  PutNumbers({static_cast<int>(query.goal), static_cast<int>(query.kind), query.size,
              query.no_holes ? 1 : 0, query.symmetry ? static_cast<int>(*query.symmetry) + 1 : 0,
              query.smallest, query.terms, slice.number, slice.count},
             job);
  PutNumber(variant, job);
  ICE_ASSIGN_OR_RETURN(std::unique_ptr<Checkpoint> checkpoint, Checkpoint::Open(settings, job));
  SavedWork saved(std::move(checkpoint));
  bool first = true;
  ICE_RETURN_IF_ERROR(saved.checkpoint_->Read(kWorkKey, [&](absl::string_view record) {
    return std::exchange(first, false) ? saved.ReadHead(query, record) : absl::OkStatus();
  }));
  if (first && saved.checkpoint_->saved()) return saved.checkpoint_->Damaged("it holds no work");
  return saved;
}

absl::Status SavedWork::ReadHead(const Query& query, absl::string_view record) {
  FieldReader fields(record);
  delivered_ = TakeDelivered(query, fields);
  note_ = std::string(fields.Bytes());
  if (!fields.finished()) {
    sweep_ = {static_cast<Region>(TakeSmall(fields, static_cast<int>(Region::kTurnedHalf))),
              TakeSmall(fields),
              TakeSmall(fields),
              TakeSmall(fields),
              TakeSmall(fields),
              TakeSmall(fields)};
    position_ = {TakeSmall(fields), TakeSmall(fields), TakeSmall(fields), fields.Number(),
                 fields.Number()};
    for (absl::uint128& count : position_.pieces) count = TakeCount(fields);
  }
  return fields.finished() ? absl::OkStatus()
                           : checkpoint_->Damaged("its first record is malformed");
}

absl::Status SavedWork::Resume(Sweeper& sweeper) {
  if (sweep_ != sweeper.sweep()) return absl::OkStatus();
  sweep_.reset();
  const auto blame_file = [this](const absl::Status& status) {
    return absl::IsInvalidArgument(status) ? checkpoint_->Damaged(status.message()) : status;
  };
  bool first = true;
  return checkpoint_->Read(kWorkKey, [&](absl::string_view record) {
    return blame_file(std::exchange(first, false) ? sweeper.Restore(position_)
                                                  : RestoreStates(record, sweeper));
  });
}

absl::Status SavedWork::Save(const Delivered& delivered, absl::string_view note,
                             const Sweeper* sweeper) {
  sweep_.reset();
  std::string record;
  PutDelivered(delivered, record);
  PutBytes(note, record);
  if (sweeper != nullptr) PutSweeper(*sweeper, record);
  return checkpoint_->Save(kWorkKey, [&](RecordSink add) {
    absl::Status status = add(std::exchange(record, {}));
    if (sweeper == nullptr) return status;
    sweeper->ForEachState([&](const Sweeper::SavedState& state) {
      PutState(state, record);
      if (record.size() >= kStateRecordBytes) status.Update(add(std::exchange(record, {})));
    });
    status.Update(add(record));
    return status;
  });
}

}  // namespace ice::polyomino
