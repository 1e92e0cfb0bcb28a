// The two calls that make a worker a host of a search.

#pragma once

#include <stop_token>

#include "absl/status/status.h"
#include "common/cluster/net/access.h"
#include "grpcpp/support/sync_stream.h"
#include "ice/v1/search.pb.h"
#include "worker/hosted_search.h"
#include "worker/resources.h"

namespace ice {

using HostStream = grpc::ServerReaderWriterInterface<v1::HostReply, v1::HostOrder>;
using LinkStream = grpc::ServerReaderWriterInterface<v1::LinkAck, v1::LinkMessage>;

// Worker.HostSearch: obeys the coordinator until the stream ends.
absl::Status ServeHost(HostStream& stream, const Access& access, WorkerResources& resources,
                       EpochDirectory& epochs, const std::stop_token& stop);

// Worker.Link: takes in one peer's parcels until the stream or the epoch ends.
absl::Status ServeLink(LinkStream& stream, const EpochDirectory& epochs);

}  // namespace ice
