// Like common/job/wire/convert.h, for the messages that only the daemons exchange.

#pragma once

#include "absl/status/statusor.h"
#include "common/cluster/net/endpoint.h"
#include "common/cluster/net/worker_info.h"
#include "common/job/wire/convert.h"
#include "google/protobuf/descriptor.h"
#include "ice/v1/job.pb.h"

namespace ice {

// For an enumeration of ours that has the numbers of the message's.
template <typename Ours, typename Theirs>
absl::StatusOr<Ours> EnumFromProto(Theirs value, absl::string_view what) {
  const auto* known = google::protobuf::GetEnumDescriptor<Theirs>();
  if (known->FindValueByNumber(value) == nullptr) return Malformed(what);
  return static_cast<Ours>(value);
}

v1::Endpoint ToProto(const Endpoint& endpoint);
absl::StatusOr<Endpoint> FromProto(const v1::Endpoint& message);

v1::WorkerInfo ToProto(const WorkerInfo& info);
absl::StatusOr<WorkerInfo> FromProto(const v1::WorkerInfo& message);

}  // namespace ice
