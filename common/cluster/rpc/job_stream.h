// A job's call over gRPC. See common/job/wire/job_call.h.

#pragma once

#include <mutex>

#include "common/base/status_macros.h"
#include "common/cluster/rpc/chunks.h"
#include "common/cluster/rpc/dialer.h"
#include "common/job/wire/job_call.h"
#include "grpcpp/support/sync_stream.h"

namespace ice {

using ClientJobStream = grpc::ClientReaderWriter<v1::ClientMessage, v1::JobEvent>;
using ServerJobStream = grpc::ServerReaderWriter<v1::JobEvent, v1::ClientMessage>;

class GrpcClientEnd final : public ClientEnd {
 public:
  explicit GrpcClientEnd(std::unique_ptr<ClientJobStream> stream) : stream_(std::move(stream)) {}

  bool Write(const v1::ClientMessage& message) override {
    const std::scoped_lock lock(writing_);
    return !finished_ && WriteInChunks(*stream_, message);
  }

  absl::Status Read(v1::JobEvent& message) override {
    ICE_ASSIGN_OR_RETURN(const bool read, ReadInChunks(*stream_, message));
    if (read) return absl::OkStatus();
    const std::scoped_lock lock(writing_);
    finished_ = true;
    return WhyEnded(*stream_);
  }

 private:
  const std::unique_ptr<ClientJobStream> stream_;
  std::mutex writing_;
  bool finished_ = false;
};

class GrpcServerEnd final : public ServerEnd {
 public:
  // Big messages are read within `memory`.
  GrpcServerEnd(ServerJobStream& stream, MemoryBudget& memory) : stream_(stream), memory_(memory) {}

  bool Write(const v1::JobEvent& message) override {
    const std::scoped_lock lock(writing_);
    return WriteInChunks(stream_, message);
  }

  absl::Status Read(v1::ClientMessage& message) override {
    ICE_ASSIGN_OR_RETURN(const bool read, ReadInChunks(stream_, message, memory_));
    return read ? absl::OkStatus() : absl::InvalidArgumentError("a message is missing");
  }

 private:
  ServerJobStream& stream_;
  MemoryBudget& memory_;
  std::mutex writing_;
};

}  // namespace ice
