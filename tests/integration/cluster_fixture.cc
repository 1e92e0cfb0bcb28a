#include "tests/integration/cluster_fixture.h"

#include <algorithm>
#include <mutex>
#include <optional>
#include <utility>

#include "cli/remote/cluster_client.h"
#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "common/cluster/rpc/grpc_setup.h"

namespace ice {
namespace {

// A stream whose reads are replaced.
template <typename Reply, typename Request>
class TamperedStream : public grpc::ServerReaderWriterInterface<Reply, Request> {
 public:
  TamperedStream(grpc::ServerReaderWriter<Reply, Request>& stream,
                 std::function<bool(Request&)> read)
      : stream_(stream), read_(std::move(read)) {}

  void SendInitialMetadata() override { stream_.SendInitialMetadata(); }
  bool NextMessageSize(uint32_t* size) override { return stream_.NextMessageSize(size); }
  bool Read(Request* request) override { return read_(*request); }
  bool Write(const Reply& reply, grpc::WriteOptions options) override {
    return stream_.Write(reply, options);
  }

 private:
  grpc::ServerReaderWriter<Reply, Request>& stream_;
  const std::function<bool(Request&)> read_;
};

}  // namespace

FaultyWorker::FaultyWorker(const Access& access, WorkerResources& resources)
    : WorkerService(access, resources), server_(*Server::Start({"127.0.0.1", 0}, access, {this})) {}

grpc::Status FaultyWorker::Describe(grpc::ServerContext* context,
                                    const v1::DescribeRequest* request, v1::WorkerInfo* reply) {
  if (dead_) return {grpc::StatusCode::UNAVAILABLE, ""};
  return WorkerService::Describe(context, request, reply);
}

grpc::Status FaultyWorker::HostSearch(
    grpc::ServerContext* context, grpc::ServerReaderWriter<v1::HostReply, v1::HostOrder>* stream) {
  TamperedStream<v1::HostReply, v1::HostOrder> tampered(*stream, [&](v1::HostOrder& order) {
    if (!stream->Read(&order)) return false;
    if (dies_at(order)) dead_ = true;
    return !dead_;
  });
  return HostSearchOn(tampered, *context);
}

grpc::Status FaultyWorker::Link(grpc::ServerContext* context,
                                grpc::ServerReaderWriter<v1::LinkAck, v1::LinkMessage>* stream) {
  std::optional<v1::LinkMessage> repeat;
  TamperedStream<v1::LinkAck, v1::LinkMessage> tampered(*stream, [&](v1::LinkMessage& message) {
    if (repeat) {
      message = *std::exchange(repeat, std::nullopt);
      return true;
    }
    while (stream->Read(&message)) {
      const Mishap mishap = message.has_parcel() ? on_parcel() : Mishap::kNone;
      if (mishap == Mishap::kDelay) SleepFor(absl::Milliseconds(2), {});
      if (mishap == Mishap::kRepeat) repeat = message;
      if (mishap != Mishap::kDrop) return true;
    }
    return false;
  });
  return LinkOn(tampered, *context);
}

void ClusterTest::SetUpTestSuite() {
  static std::once_flag once;
  std::call_once(once, StartGrpc);
}

FaultyWorker& ClusterTest::AddWorker(size_t memory_limit, int threads,
                                     const std::string& spill_folder) {
  FaultyWorker& worker =
      workers_.emplace_back(access_, resources_.emplace_back(threads, memory_limit, spill_folder));
  cluster_.workers.push_back(worker.address());
  return worker;
}

void ClusterTest::AddWorkers(int count) {
  for (int i = 0; i < count; ++i) AddWorker();
}

absl::StatusOr<Verdict> ClusterTest::Submit(const JobRequest& job, const std::stop_token& stop) {
  warnings_.clear();
  const EventSink record = [this](const JobEvent& event) {
    if (const auto* warning = std::get_if<Warning>(&event)) warnings_.push_back(warning->text);
    if (const auto* stats = std::get_if<JobStats>(&event)) stats_ = *stats;
    return absl::OkStatus();
  };
  Verdict result = SubmitJob(cluster_, client_access_, job, record, stop, snapshots_.get());
  ICE_RETURN_IF_ERROR(StatusOf(result));
  return result;
}

int64_t ClusterTest::Count(const Board& board) {
  const absl::StatusOr<Verdict> answer =
      Submit(ExploreRequest{.start = board, .workers_only = true});
  EXPECT_TRUE(answer.ok()) << answer.status();
  return std::get<Explored>(answer.value_or(Explored{})).positions;
}

bool ClusterTest::BecomesIdle() const {
  return Eventually([this] {
    return std::ranges::all_of(resources_, [](const WorkerResources& worker) {
      return worker.jobs.admitted() == 0 && worker.memory.used() == 0;
    });
  });
}

bool ClusterTest::Eventually(const std::function<bool()>& condition) {
  for (const absl::Duration end = Uptime() + absl::Minutes(1); Uptime() < end;) {
    if (condition()) return true;
    SleepFor(absl::Milliseconds(2), {});
  }
  return false;
}

}  // namespace ice
