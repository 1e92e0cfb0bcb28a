// What the daemons refuse: strangers, other versions, and requests that make no sense.

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "common/cluster/rpc/convert.h"
#include "common/cluster/rpc/convert_search.h"
#include "common/cluster/rpc/dialer.h"
#include "common/cluster/rpc/health.h"
#include "coordinator/coordinator.h"
#include "ice/v1/coordinator.grpc.pb.h"
#include "tests/integration/cluster_fixture.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

using ::testing::HasSubstr;

class ClusterAccess : public ClusterTest {
 protected:
  // Sends `messages` to any method, of any kind, and returns how the call ended.
  absl::Status RawCall(const Address& daemon, const std::string& method,
                       const std::vector<std::string>& messages) {
    using grpc::ByteBuffer;
    Call call(client_access_, {});
    const auto channel = Dial({daemon}, client_access_);
    const std::unique_ptr<grpc::ClientReaderWriter<ByteBuffer, ByteBuffer>> stream(
        grpc::internal::ClientReaderWriterFactory<ByteBuffer, ByteBuffer>::Create(
            channel.get(), {method.c_str(), grpc::internal::RpcMethod::BIDI_STREAMING},
            call.context()));
    for (const std::string& message : messages) {
      const grpc::Slice bytes(message);
      stream->Write(ByteBuffer(&bytes, 1));
    }
    stream->WritesDone();
    replies_ = 0;
    for (ByteBuffer reply; stream->Read(&reply);) ++replies_;
    return FromGrpc(stream->Finish());
  }

  template <typename Message>
  absl::Status CallWorker(const std::string& method, const std::vector<Message>& messages) {
    std::vector<std::string> serialized;
    serialized.reserve(messages.size());
    for (const Message& message : messages) serialized.push_back(message.SerializeAsString());
    return RawCall(worker_, "/ice.v1.Worker/" + method, serialized);
  }

  static v1::HostOrder OpenOrder() {
    v1::HostOrder order;
    *order.mutable_open()->mutable_spec() = ToProto(SearchSpec{.puzzle = ExamplePuzzle()});
    return order;
  }

  const Address worker_ = AddWorker().address();
  int replies_ = 0;
};

TEST_F(ClusterAccess, EveryMethodNeedsTheToken) {
  const auto coordinator = *StartCoordinator({"127.0.0.1", 0}, access_, {});
  for (const auto& [daemon, name] : {std::pair(worker_, "ice.v1.Worker"),
                                     std::pair(coordinator->address(), "ice.v1.Coordinator")}) {
    const auto* service =
        google::protobuf::DescriptorPool::generated_pool()->FindServiceByName(name);
    for (int i = 0; i < service->method_count(); ++i) {
      const std::string method = absl::StrCat("/", name, "/", service->method(i)->name());
      for (const char* token : {"", "secreT", "secret2"}) {
        client_access_.token = token;
        EXPECT_TRUE(absl::IsUnauthenticated(RawCall(daemon, method, {""}))) << method;
      }
    }
  }
}

TEST_F(ClusterAccess, ReflectionNeedsTheTokenAndHealthDoesNot) {
  const std::string reflection = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";
  const std::string list_services = {'\x3A', '\x01', '*'};
  EXPECT_TRUE(RawCall(worker_, reflection, {list_services}).ok());
  EXPECT_EQ(replies_, 1);
  client_access_.token = "";
  EXPECT_FALSE(RawCall(worker_, reflection, {list_services}).ok());
  EXPECT_EQ(replies_, 0);
  EXPECT_TRUE(CheckHealth({worker_}, client_access_).ok());
}

TEST_F(ClusterAccess, TheMessageSaysWhatIsWrong) {
  const auto problem = [this] {
    return std::string(Submit(SolveRequest{.puzzle = ExamplePuzzle()}).status().message());
  };
  client_access_.protocol = kProtocolVersion + 1;
  EXPECT_THAT(problem(), HasSubstr("wrong protocol version"));
  client_access_.token = "guess";
  EXPECT_THAT(problem(), HasSubstr("wrong token"));
  cluster_ = {.coordinator = worker_};
  EXPECT_THAT(problem(), HasSubstr("another kind of daemon"));
}

TEST_F(ClusterAccess, MalformedJobsAreRefused) {
  using Job = v1::JobRequest::Solve;
  const std::vector<std::function<void(Job&)>> flaws = {
      [](Job& job) { job.clear_start(); },
      [](Job& job) { job.clear_end(); },
      [](Job& job) { job.mutable_start()->set_width(-5); },
      [](Job& job) { job.mutable_start()->set_height(16384); },
      [](Job& job) { job.mutable_start()->mutable_rows()->back() = '\x7F'; },
      [](Job& job) { *job.mutable_end() = ToProto(Board(2, 2)); },
      [](Job& job) { job.set_share_index(1); },
  };
  for (const auto& flaw : flaws) {
    v1::ClientMessage request;
    *request.mutable_request() = ToProto(JobRequest(SolveRequest{.puzzle = ExamplePuzzle()}));
    flaw(*request.mutable_request()->mutable_solve());
    EXPECT_TRUE(absl::IsInvalidArgument(CallWorker("RunEngines", std::vector{request})))
        << request.DebugString();
  }
  EXPECT_TRUE(BecomesIdle());
}

TEST_F(ClusterAccess, MalformedOrdersAreRefused) {
  v1::HostOrder connect;
  *connect.mutable_connect()->add_peers() = ToProto(Endpoint{worker_});
  v1::HostOrder round;
  *round.mutable_round() = ToProto(RoundOrder{.quota = 1});
  v1::HostOrder negative_round = round;
  negative_round.mutable_round()->set_quota(-1);
  v1::HostOrder garbled_shard;
  garbled_shard.set_shard("x");
  v1::HostOrder no_seat = OpenOrder();
  no_seat.mutable_open()->set_seat(-1);
  v1::HostOrder alien_pruning = OpenOrder();
  *alien_pruning.mutable_open()->mutable_spec()->mutable_pruning()->mutable_changeable() =
      ToProto(Board(1, 1));

  const v1::HostOrder open = OpenOrder();
  EXPECT_TRUE(CallWorker("HostSearch", std::vector{open, connect, round}).ok());
  for (const std::vector<v1::HostOrder>& orders :
       std::vector<std::vector<v1::HostOrder>>{{round},
                                               {no_seat},
                                               {alien_pruning},
                                               {open, open},
                                               {open, round},
                                               {open, connect, connect},
                                               {open, connect, negative_round},
                                               {open, connect, garbled_shard}}) {
    EXPECT_TRUE(absl::IsInvalidArgument(CallWorker("HostSearch", orders)))
        << orders.back().DebugString();
  }
  EXPECT_TRUE(BecomesIdle());
}

TEST_F(ClusterAccess, ParcelsOfAnUnknownEpochAreRefused) {
  v1::LinkMessage hello;
  hello.mutable_hello()->set_epoch(99);
  EXPECT_TRUE(absl::IsNotFound(CallWorker("Link", std::vector{hello})));
}

TEST_F(ClusterAccess, ChunksCountAgainstTheMemoryLimit) {
  v1::ClientMessage piece;
  piece.mutable_chunk()->set_data(std::string(size_t{1} << 20, 'x'));
  const std::vector<std::string> pieces(4, piece.SerializeAsString());
  EXPECT_TRUE(absl::IsResourceExhausted(
      RawCall(AddWorker(size_t{4} << 20).address(), "/ice.v1.Worker/RunEngines", pieces)));
  EXPECT_TRUE(BecomesIdle());
}

TEST(ClusterMessages, PruningArrivesAsItLeft) {
  const Pruning pruning = {.changeable = ExamplePuzzle().end,
                           .slides = {{{{3, 0}, {1, 0}}}},
                           .windows = {{.cells = {{1, 0}, {1, 2}}, .viable = {0b1010}}}};
  const SearchSpec sent = {.puzzle = ExamplePuzzle(),
                           .pruning = std::make_shared<Pruning>(pruning)};
  const SearchSpec received = *FromProto(ToProto(sent));
  EXPECT_EQ(received.pruning->changeable, pruning.changeable);
  EXPECT_EQ(received.pruning->slides, pruning.slides);
  EXPECT_EQ(received.pruning->windows.at(0).cells, pruning.windows[0].cells);
  EXPECT_EQ(received.pruning->windows.at(0).viable, pruning.windows[0].viable);
}

}  // namespace
}  // namespace ice
