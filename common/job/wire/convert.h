// Between a job's types and their messages. A message comes from another process: FromProto()
// checks its form, and returns InvalidArgument for anything amiss.

#pragma once

#include "absl/status/statusor.h"
#include "common/job/event.h"
#include "common/job/request.h"
#include "common/solver/verdict.h"
#include "ice/v1/job.pb.h"

namespace ice {

absl::Status Malformed(absl::string_view what);

v1::Status ToProto(const absl::Status& status);
absl::Status FromProto(const v1::Status& message);

v1::Board ToProto(const Board& board);
absl::StatusOr<Board> FromProto(const v1::Board& message);

// The end may be absent, which gives an empty one.
absl::StatusOr<Puzzle> PuzzleFromProto(const v1::Board& start, const v1::Board* end);

v1::JobRequest ToProto(const JobRequest& request);
absl::StatusOr<JobRequest> FromProto(const v1::JobRequest& message);

// An event or a verdict must be of a kind that `request` asks for. Whether a verdict is true is for
// CheckVerdict() to say.
v1::JobEvent ToProto(const JobEvent& event);
absl::StatusOr<JobEvent> FromProto(const v1::JobEvent& message, const JobRequest& request);

v1::Verdict ToProto(const Verdict& verdict);
absl::StatusOr<Verdict> FromProto(const v1::Verdict& message, const JobRequest& request);

}  // namespace ice
