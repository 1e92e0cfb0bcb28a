// Between the types of common/polyomino/matrix and their messages. Whatever is read is checked: an
// error is InvalidArgument.

#pragma once

#include <memory>
#include <stop_token>

#include "absl/status/statusor.h"
#include "common/cluster/net/access.h"
#include "common/polyomino/matrix/sweep_hosts.h"
#include "grpcpp/channel.h"
#include "ice/v1/sweeps.pb.h"

namespace ice {

v1::Sweep ToProto(const polyomino::Sweep& sweep);
absl::StatusOr<polyomino::Sweep> FromProto(const v1::Sweep& message);

v1::Pass ToProto(const polyomino::Pass& pass);
absl::StatusOr<polyomino::Pass> FromProto(const v1::Pass& message, const polyomino::Strip& strip);

v1::SweepReply::PassResult ToProto(const polyomino::PassResult& result);
absl::StatusOr<polyomino::PassResult> FromProto(const v1::SweepReply::PassResult& message,
                                                const polyomino::Pass& next);

// Makes a whole call of Sweeper.Give. An error of `sink` is returned as it is, and any other as
// Aborted, so that the caller can tell whose fault it was.
absl::Status AskForStates(const std::shared_ptr<grpc::Channel>& channel, const Access& access,
                          const v1::StatesRequest& request, const std::stop_token& stop,
                          polyomino::StatesSink sink);

}  // namespace ice
