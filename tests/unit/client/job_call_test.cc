// Both ends of a job's call, over a socket, and the check of what comes back.

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/socket.h>

#include <array>
#include <string>
#include <thread>
#include <vector>

#include "cli/client/socket_end.h"
#include "common/base/status_macros.h"
#include "common/base/waiting.h"
#include "common/job/check_verdict.h"
#include "common/job/wire/convert.h"
#include "common/search/driver/checkpoint_store.h"
#include "tests/support/boards.h"
#include "tests/support/scratch_folder.h"

namespace ice {
namespace {

Verdict RunOverSocket(const JobRequest& request, const JobRunner& run,
                      SnapshotStore* snapshots = nullptr) {
  std::array<int, 2> ends = {};
  EXPECT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
  ClientSocketEnd near(ends[0]);
  ServerSocketEnd far(ends[1]);
  const std::jthread server(
      [&] { EXPECT_EQ(ServeJob(far, MemoryBudget::Unlimited(), run), absl::OkStatus()); });
  Verdict verdict = FollowJob(near, request, IgnoreEvent, snapshots);
  near.HangUp();
  return verdict;
}

Verdict SentBack(const Verdict& verdict) {
  return RunOverSocket(SolveRequest{ExamplePuzzle()}, [&](auto&&...) { return verdict; });
}

TEST(JobCall, ARequestArrivesAsItLeft) {
  Random random(1);
  const Puzzle puzzle = {RandomBoard(70, 3, 50, random), RandomBoard(70, 3, 50, random)};
  RunOverSocket(SolveRequest{.puzzle = puzzle, .engines = "sat", .seed = 99, .share = {2, 5}},
                [&](const JobRequest& request, auto&&...) {
                  const auto& copy = std::get<SolveRequest>(request);
                  EXPECT_EQ(copy.puzzle, puzzle);
                  EXPECT_EQ(copy.engines, "sat");
                  EXPECT_EQ(copy.seed, 99U);
                  EXPECT_EQ(copy.share.index, 2);
                  return Solved{};
                });
}

TEST(JobCall, EachVerdictAndEachReasonSurvives) {
  Moves moves;
  for (const Direction direction : kDirections) moves.push_back({{300, (1 << 20) - 1}, direction});
  EXPECT_EQ(std::get<Solved>(SentBack(Solved{moves})).moves, moves);

  const Chain chain = {{0, 0, 5, 3}, {{ByWindow{{{1, 2}}}, 3}, {ByClosure{Way::kBackward}, 4}}};
  const Verdict dry = SentBack(Impossible{{SearchRanDry{.chain = chain}}});
  EXPECT_EQ(std::get<SearchRanDry>(std::get<Impossible>(dry).why.witness).chain, chain);

  for (int number = 0; number <= static_cast<int>(GaveUp::kMostTellingReason); ++number) {
    const GaveUp sent(static_cast<GaveUp::Reason>(number), absl::DataLossError("not UTF-8: \xFF"));
    const Verdict received = SentBack(sent);
    EXPECT_TRUE(GaveUpFor(sent.reason, received));
    EXPECT_EQ(StatusOf(received), sent.why);
  }
}

TEST(JobCall, AnAnswerToAnotherQuestionOrAnUnreadableWitnessIsNoAnswer) {
  EXPECT_TRUE(GaveUpFor(GaveUp::Reason::kFailed, SentBack(Explored{1, {1}})));
  for (const char* witness : {"", "trust me\n", "count 1\n"}) {
    v1::Verdict message;
    message.set_witness(witness);
    EXPECT_FALSE(FromProto(message, SolveRequest{ExamplePuzzle()}).ok()) << witness;
  }
}

TEST(JobCall, AJobSavesInItsCallersCheckpointOnceInterrupted) {
  const ScratchFolder folder;
  const auto store =
      *CheckpointStore::Open({folder.path()}, SearchGoal::kAnyMoves, ExamplePuzzle());
  store->Interrupt();
  const auto run = [](auto& /*request*/, const EventSink& sink, SnapshotStore* saved) -> Verdict {
    SleepUntil(saved->interruption());
    ICE_RETURN_IF_ERROR(
        saved->Save("part", "moves", [](auto /*add*/) { return absl::OkStatus(); }));
    const absl::Status dropped = saved->Save("part", "other", [&](SnapshotStore::Sink add) {
      ICE_RETURN_IF_ERROR(add("shard"));
      ICE_RETURN_IF_ERROR(sink(Warning{"an event between two shards"}));
      return absl::UnavailableError("a worker was lost");
    });
    EXPECT_EQ(dropped, absl::UnavailableError("a worker was lost"));
    return absl::CancelledError(saved->LoadHead("part").value_or("lost"));
  };
  EXPECT_EQ(StatusOf(RunOverSocket(SolveRequest{ExamplePuzzle()}, run, store.get())),
            absl::CancelledError("moves"));
}

TEST(CheckVerdict, AcceptsOnlyWhatHolds) {
  const auto holds = [](const SolveRequest& request, const Verdict& verdict) {
    return CheckVerdict(request, verdict, MemoryBudget::Unlimited()).ok();
  };
  const SolveRequest solvable = {ExamplePuzzle()};
  EXPECT_TRUE(holds(solvable, Solved{{{{3, 0}, Direction::kWest}, {{1, 2}, Direction::kNorth}}}));
  EXPECT_FALSE(holds(solvable, Solved{}));
  EXPECT_FALSE(holds(solvable, Solved{{{{1 << 20, 0}, Direction::kWest}}}));

  const Verdict counts_differ = Impossible{{BitCountsDiffer{1, 2}}};
  EXPECT_TRUE(holds({{Draw({"#."}), Draw({"##"})}}, counts_differ));
  EXPECT_FALSE(holds(solvable, counts_differ));
  EXPECT_FALSE(holds(solvable, Impossible{{NoLastMove{}}}));
  EXPECT_FALSE(holds({ExamplePuzzle(), "anneal,prove"}, Impossible{{SearchRanDry{}}}));
}

}  // namespace
}  // namespace ice
