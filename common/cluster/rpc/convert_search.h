// Like convert.h, for the search. What only a SearchHost can judge is left to it.

#pragma once

#include "absl/status/statusor.h"
#include "common/cluster/rpc/convert.h"
#include "common/search/host/partition_map.h"
#include "common/search/host/round.h"
#include "common/search/space/spec.h"
#include "ice/v1/search.pb.h"

namespace ice {

v1::SearchSpec ToProto(const SearchSpec& spec);
absl::StatusOr<SearchSpec> FromProto(const v1::SearchSpec& message);

v1::HostOrder::Round ToProto(const RoundOrder& order);
absl::StatusOr<RoundOrder> FromProto(const v1::HostOrder::Round& message);

v1::HostOrder::Place ToProto(const Placement& placement);
absl::StatusOr<Placement> FromProto(const v1::HostOrder::Place& message);

v1::HostReply::Load ToProto(const HostLoad& load);
HostLoad FromProto(const v1::HostReply::Load& message);

v1::HostReply::Report ToProto(const HostReport& report);
HostReport FromProto(const v1::HostReply::Report& message);

}  // namespace ice
