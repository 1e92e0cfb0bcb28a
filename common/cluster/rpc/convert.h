// Between the project's types and their messages. A message comes from the network: FromProto()
// checks all of it, before it allocates more than the message's own size suggests, and returns
// InvalidArgument for anything amiss.

#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "common/cluster/net/endpoint.h"
#include "common/cluster/net/worker_info.h"
#include "common/job/request.h"
#include "common/job/result.h"
#include "common/job/stats.h"
#include "google/protobuf/descriptor.h"
#include "ice/v1/job.pb.h"

namespace ice {

absl::Status Malformed(absl::string_view what);

// For an enumeration of ours that has the numbers of the message's.
template <typename Ours, typename Theirs>
absl::StatusOr<Ours> EnumFromProto(Theirs value, absl::string_view what) {
  const auto* known = google::protobuf::GetEnumDescriptor<Theirs>();
  if (known->FindValueByNumber(value) == nullptr) return Malformed(what);
  return static_cast<Ours>(value);
}

v1::Board ToProto(const Board& board);
absl::StatusOr<Board> FromProto(const v1::Board& message);

// The end may be absent, which gives an empty one.
absl::StatusOr<Puzzle> PuzzleFromProto(const v1::Board& start, const v1::Board* end);

// Cells travel as pairs of numbers.
using Numbers = google::protobuf::RepeatedField<int32_t>;
void AppendCells(std::span<const Cell> cells, Numbers& numbers);
absl::StatusOr<std::vector<Cell>> CellsFromProto(const Numbers& numbers, const Board& board);

// Not for pieces.
v1::Job ToProto(const JobRequest& request);
absl::StatusOr<JobRequest> FromProto(const v1::Job& message);

// Not for pieces, nor for giving up. An answer may name only cells of its request's board.
v1::Answer ToProto(const JobResult& result);
absl::StatusOr<JobResult> FromProto(const v1::Answer& message, const JobRequest& request);

v1::JobStats ToProto(const JobStats& stats);
JobStats FromProto(const v1::JobStats& message);

v1::Endpoint ToProto(const Endpoint& endpoint);
absl::StatusOr<Endpoint> FromProto(const v1::Endpoint& message);

v1::WorkerInfo ToProto(const WorkerInfo& info);
absl::StatusOr<WorkerInfo> FromProto(const v1::WorkerInfo& message);

}  // namespace ice
