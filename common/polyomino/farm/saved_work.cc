#include "common/polyomino/farm/saved_work.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "common/base/status_macros.h"
#include "common/checkpoint/fields.h"
#include "common/polyomino/matrix/sweep_snapshot.h"

namespace ice::polyomino {
namespace {

// Changes with the record of deliveries, and with the tree of seeds.
constexpr absl::string_view kSavedFormat = "pieces 1";

// The entries of the checkpoint.
constexpr absl::string_view kDeliveredKey = "";
constexpr absl::string_view kSweepKey = "sweep";

constexpr uint64_t kWholeProgress = uint64_t{1} << 40;

void PutNumbers(std::initializer_list<int64_t> numbers, std::string& record) {
  for (const int64_t number : numbers) PutNumber(number, record);
}

int TakeSmall(FieldReader& fields, int most) { return static_cast<int>(fields.Number(most)); }

std::string RecordOf(const Delivered& delivered) {
  std::string record;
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
  return record;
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

}  // namespace

void Delivered::Add(const Query& query, const Delivery& delivery) {
  last_seed = delivery.last_seed;
  progress = delivery.progress;
  listed += delivery.result.squares.size() / query.size;
  table.Add(delivery.result.subtotals);
}

absl::StatusOr<std::unique_ptr<SavedWork>> SavedWork::Open(const CheckpointSettings& settings,
                                                           const Query& query, Slice slice,
                                                           uint64_t variant) {
  std::string job;
  PutBytes(kSavedFormat, job);
  PutNumbers({static_cast<int>(query.goal), static_cast<int>(query.kind), query.size,
              query.no_holes ? 1 : 0, query.symmetry ? static_cast<int>(*query.symmetry) + 1 : 0,
              query.smallest, query.terms, slice.number, slice.count},
             job);
  PutNumber(variant, job);
  ICE_ASSIGN_OR_RETURN(std::unique_ptr<Checkpoint> checkpoint, Checkpoint::Open(settings, job));
  auto saved = std::make_unique<SavedWork>(std::move(checkpoint));
  if (saved->checkpoint_->saved()) ICE_RETURN_IF_ERROR(saved->ReadDelivered(query));
  return saved;
}

// In a file of version 1, a half-done sweep may follow the note. That sweep starts again.
absl::Status SavedWork::ReadDelivered(const Query& query) {
  ICE_ASSIGN_OR_RETURN(const std::optional<std::string> record, checkpoint_->First(kDeliveredKey));
  if (!record) return checkpoint_->Damaged("it holds no work");
  FieldReader fields(*record);
  delivered_ = TakeDelivered(query, fields);
  note_ = std::string(fields.Bytes());
  return fields.ok() ? absl::OkStatus() : checkpoint_->Damaged("its first record is malformed");
}

bool SavedWork::HoldsSweep() const { return checkpoint_->Has(kSweepKey); }

absl::Status SavedWork::PutDelivered(const Delivered& delivered, absl::string_view note) {
  std::string record = RecordOf(delivered);
  PutBytes(note, record);
  return checkpoint_->Put(kDeliveredKey, record);
}

absl::StatusOr<std::string> SavedWork::LoadHead(absl::string_view /*name*/) {
  ICE_ASSIGN_OR_RETURN(const std::optional<std::string> head, checkpoint_->First(kSweepKey));
  return head.value_or("");
}

absl::Status SavedWork::LoadShards(absl::string_view head, Sink sink) {
  bool first = true;
  return checkpoint_->Read(kSweepKey, [&](absl::string_view record) {
    if (!std::exchange(first, false)) return sink(record);
    return record == head ? absl::OkStatus() : absl::AbortedError("the snapshot was replaced");
  });
}

absl::Status SavedWork::Save(absl::string_view /*name*/, absl::string_view head,
                             absl::FunctionRef<absl::Status(Sink)> write) {
  absl::Status status = checkpoint_->Save(kSweepKey, [&](RecordSink add) -> absl::Status {
    ICE_RETURN_IF_ERROR(add(head));
    return write(add);
  });
  if (!checkpoint_->write_failure().ok()) Interrupt();
  return status;
}

}  // namespace ice::polyomino
