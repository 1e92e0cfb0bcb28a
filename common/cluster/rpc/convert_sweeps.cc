#include "common/cluster/rpc/convert_sweeps.h"

#include "common/cluster/rpc/dialer.h"
#include "ice/v1/sweeps.grpc.pb.h"

namespace ice {

v1::Sweep ToProto(const polyomino::Sweep& sweep) {
  v1::Sweep message;
  message.set_domain(static_cast<int>(sweep.domain));
  message.set_size(sweep.size);
  message.set_width(sweep.width);
  message.set_offset(sweep.offset);
  message.set_first_row(sweep.first_row);
  message.set_end_row(sweep.end_row);
  return message;
}

absl::StatusOr<polyomino::Sweep> FromProto(const v1::Sweep& message) {
  const polyomino::Sweep sweep = {static_cast<polyomino::Domain>(message.domain()),
                                  message.size(),
                                  message.width(),
                                  message.offset(),
                                  message.first_row(),
                                  message.end_row()};
  if (!IsSweep(sweep)) return absl::InvalidArgumentError("no count has such a sweep");
  return sweep;
}

v1::Pass ToProto(const polyomino::Pass& pass) {
  v1::Pass message;
  message.set_number(pass.number);
  message.set_row(pass.row);
  message.set_begin(pass.begin);
  message.set_end(pass.end);
  message.set_shards(pass.shards);
  return message;
}

absl::StatusOr<polyomino::Pass> FromProto(const v1::Pass& message, const polyomino::Strip& strip) {
  const polyomino::Pass pass = {message.number(), message.row(), message.begin(), message.end(),
                                message.shards()};
  if (!IsPassOf(strip, pass)) return absl::InvalidArgumentError("the sweep has no such pass");
  return pass;
}

v1::SweepReply::PassResult ToProto(const polyomino::PassResult& result) {
  v1::SweepReply::PassResult message;
  message.set_bytes_read(result.bytes_read);
  message.mutable_bytes_written()->Add(result.bytes_written.begin(), result.bytes_written.end());
  for (const absl::uint128 count : result.pieces) {
    message.add_pieces(absl::Uint128High64(count));
    message.add_pieces(absl::Uint128Low64(count));
  }
  return message;
}

absl::StatusOr<polyomino::PassResult> FromProto(const v1::SweepReply::PassResult& message,
                                                const polyomino::Pass& next) {
  polyomino::PassResult result = {
      .bytes_read = message.bytes_read(),
      .bytes_written = {message.bytes_written().begin(), message.bytes_written().end()}};
  if (message.bytes_written_size() != next.shards ||
      message.pieces_size() != 2 * std::ssize(result.pieces)) {
    return absl::InvalidArgumentError("a result does not fit its pass");
  }
  for (int size = 0; size < std::ssize(result.pieces); ++size) {
    result.pieces[size] = absl::MakeUint128(message.pieces(2 * size), message.pieces(2 * size + 1));
  }
  return result;
}

absl::Status AskForStates(const std::shared_ptr<grpc::Channel>& channel, const Access& access,
                          const v1::StatesRequest& request, const std::stop_token& stop,
                          polyomino::StatesSink sink) {
  Call call(access, stop);
  const auto stream = v1::Sweeper::Stub(channel).Give(call.context(), request);
  absl::Status taken;
  for (v1::States states; taken.ok() && stream->Read(&states);) {
    taken = sink(states.shard(), states.packed());
  }
  if (!taken.ok()) call.context()->TryCancel();
  const absl::Status given = FromGrpc(stream->Finish());
  return !taken.ok() || given.ok() ? taken : absl::AbortedError(given.message());
}

}  // namespace ice
