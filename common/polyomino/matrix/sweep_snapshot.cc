#include "common/polyomino/matrix/sweep_snapshot.h"

#include "common/base/status_macros.h"
#include "common/polyomino/matrix/shard_store.h"

namespace ice::polyomino {
namespace {

constexpr absl::string_view kSnapshotName = "sweep";

// Changes with the packing of states and with their meaning. A sweep that was saved with another
// number just starts again.
constexpr int kStatesFormat = 1;

// How the head of this sweep's snapshot begins.
std::string HeadStart(const Sweep& sweep) {
  std::string head;
  for (const int number : {kStatesFormat, static_cast<int>(sweep.domain), sweep.size, sweep.width,
                           sweep.offset, sweep.first_row, sweep.end_row}) {
    PutNumber(number, head);
  }
  return head;
}

}  // namespace

absl::Status SaveSweep(const Sweep& sweep, const SweepPosition& position, SweepHosts& hosts,
                       SnapshotStore& snapshots) {
  const Pass& pass = position.pass;
  std::string head = HeadStart(sweep);
  for (const int number : {pass.number, pass.row, pass.begin, pass.end, pass.shards}) {
    PutNumber(number, head);
  }
  PutNumber(position.bytes, head);
  for (const absl::uint128 count : position.pieces) PutCount(count, head);
  return snapshots.Save(kSnapshotName, head, [&](SnapshotStore::Sink write) {
    return hosts.Read(pass, [&](int shard, absl::string_view bytes) {
      std::string record;
      PutNumber(shard, record);
      return write(record.append(bytes.data(), bytes.size()));
    });
  });
}

absl::StatusOr<std::optional<SweepPosition>> RestoreSweep(const Sweep& sweep, const Strip& strip,
                                                          SweepHosts& hosts,
                                                          SnapshotStore& snapshots) {
  ICE_ASSIGN_OR_RETURN(const std::string head, snapshots.LoadHead(kSnapshotName));
  const std::string start = HeadStart(sweep);
  if (!head.starts_with(start)) return std::nullopt;

  FieldReader fields(absl::string_view(head).substr(start.size()));
  const auto small = [&] { return static_cast<int>(fields.Number(Pass::kMostShards)); };
  SweepPosition position = {{small(), small(), small(), small(), small()}, fields.Number()};
  for (absl::uint128& count : position.pieces) count = TakeCount(fields);
  if (!fields.finished() || !IsPassOf(strip, position.pass)) return DamagedStates();

  ICE_RETURN_IF_ERROR(snapshots.LoadShards(head, [&](absl::string_view record) {
    FieldReader states(record);
    const auto shard = static_cast<int>(states.Number(position.pass.shards - 1));
    return states.ok() ? hosts.Append(position.pass, shard, states.rest()) : DamagedStates();
  }));
  return position;
}

void PutCount(absl::uint128 count, std::string& record) {
  PutNumber(absl::Uint128High64(count), record);
  PutNumber(absl::Uint128Low64(count), record);
}

absl::uint128 TakeCount(FieldReader& fields) {
  const uint64_t high = fields.Number();
  return absl::MakeUint128(high, fields.Number());
}

}  // namespace ice::polyomino
