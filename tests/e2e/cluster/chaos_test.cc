// Counts, lists, searches and puzzles of many parts on a pool whose workers join, freeze and die at
// random. Each must give what this machine gives alone.
//
// ICE_CHAOS_RUNS sets the number of runs, and ICE_CHAOS_SEED the first seed. A seed fixes the job,
// the pool and the order of the faults, but not where in the job they land.

#include <array>
#include <csignal>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>

#include "absl/strings/str_cat.h"
#include "tests/e2e/cluster/lab_fixture.h"

namespace ice {
namespace {

// A job must last long enough for faults to land in it, whatever the machine and the build.
constexpr absl::Duration kShortestChaosJob = absl::Milliseconds(80);

constexpr int kMostFaultsInARun = 10;
constexpr int kKindsOfJob = 6;

int NumberFromEnvironment(const char* name, int fallback) {
  const char* value = std::getenv(name);
  return value == nullptr ? fallback : std::stoi(value);
}

template <typename Items>
auto& PickFrom(Items& items, Random& random) {
  return items[random.Below(static_cast<int>(items.size()))];
}

std::string RandomThreads(Random& random) {
  return absl::StrCat(random.Between(1, 1 << random.Between(0, 6)));
}

// The daemons of one run, and what befalls them.
class ChaoticPool {
 public:
  // When `must_survive`, the coordinator and the first worker come to no harm.
  ChaoticPool(bool must_survive, Random& random) : must_survive_(must_survive), random_(random) {
    if (random.Coin()) coordinator_ = &lab_.StartCoordinator({"--peer-timeout", kShortPeerTimeout});
    for (int left = random.Between(must_survive ? 2 : 1, 4); left > 0; --left) {
      workers_.push_back(StartWorker("127.0.0.1:0"));
      if (coordinator_ != nullptr) workers_.back()->WaitForLine("joined");
    }
    option_ = coordinator_ == nullptr ? " --workers " + lab_.WorkerList()
                                      : " --coordinator " + coordinator_->address();
    if (workers_.size() > 1 && random.Chance(0.3F)) Send(SIGSTOP, "freeze", workers_.back());
  }

  Process Start(const std::string& command) const {
    Surroundings surroundings = lab_.surroundings();
    // A search takes every worker at once, or else one after another.
    surroundings.environment["ICE_SPREAD_AFTER"] = random_.Coin() ? "0" : "0.005";
    return Process(absl::StrSplit(command + option_ + " --peer-timeout " + kShortPeerTimeout, ' '),
                   surroundings);
  }

  void InflictFault() {
    const int first = must_survive_ ? 1 : 0;
    RunningDaemon*& worker = workers_[random_.Between(first, std::ssize(workers_) - 1)];
    const int choice = random_.Below(10);
    if (choice < 2) {
      Send(SIGKILL, "kill", worker);
    } else if (choice < 3) {
      Send(SIGTERM, "stop", worker);
    } else if (choice < 5) {
      Send(SIGSTOP, "freeze", worker);
    } else if (choice < 7) {
      for (RunningDaemon* frozen : workers_) frozen->Signal(SIGCONT);
      history_ += "thaw all\n";
    } else if (coordinator_ == nullptr) {
      // A list of workers is fixed, so a newcomer takes the place of an old one.
      Send(SIGKILL, "kill", worker);
      worker->Wait();
      if (!worker->address().empty()) worker = StartWorker(worker->address());
    } else if (choice < 9 || must_survive_) {
      workers_.push_back(StartWorker("127.0.0.1:0"));
    } else {
      Send(SIGKILL, "kill the coordinator", coordinator_);
    }
  }

  const std::string& history() const { return history_; }

 private:
  RunningDaemon* StartWorker(const std::string& address) {
    const std::string threads = RandomThreads(random_);
    std::vector<std::string> options = {"--listen", address,          "--threads",
                                        threads,    "--peer-timeout", kShortPeerTimeout};
    if (coordinator_ != nullptr) options.insert(options.end(), {"--join", coordinator_->address()});
    const bool spills = !workers_.empty() && random_.Chance(0.25F);
    if (spills) options.insert(options.end(), {"--memory-limit", "8M", "--spill", "disk"});
    RunningDaemon& worker = lab_.StartWorker(options);
    absl::StrAppend(&history_, "start ", worker.address(), " with ", threads, " threads",
                    spills ? " and little memory\n" : "\n");
    return &worker;
  }

  void Send(int signal, absl::string_view verb, RunningDaemon* daemon) {
    daemon->Signal(signal);
    absl::StrAppend(&history_, verb, " ", daemon->address(), "\n");
  }

  const bool must_survive_;
  Random& random_;
  Lab lab_;
  RunningDaemon* coordinator_ = nullptr;
  std::vector<RunningDaemon*> workers_;
  std::string option_;
  std::string history_;
};

class Chaos : public LabTest {
 protected:
  struct LocalRun {
    std::string command;
    std::string out;
    absl::Duration time;
  };

  // The first command from `least` to `most` that lasts long enough, or the last.
  const LocalRun& LongEnough(int least, int most, const std::function<std::string(int)>& command) {
    LocalRun& run = local_runs_[command(least)];
    if (!run.command.empty()) return run;
    for (int size = least; size <= most && run.time < kShortestChaosJob; ++size) {
      run.command = command(size);
      const absl::Time began = absl::Now();
      Finished finished = Shell(run.command + " --local --threads 2");
      run.time = absl::Now() - began;
      EXPECT_EQ(finished.status, 0) << run.command << "\n" << finished.err;
      run.out = std::move(finished.out);
    }
    return run;
  }

  std::string Saved(const std::string& name, const Board& board) const {
    return lab_.home().Write(name, FormatPbm(board));
  }

  // By transfer matrix, or else piece by piece.
  const LocalRun& ChooseCount(Random& random) {
    constexpr std::array kOptions = {"--kind fixed",
                                     "--kind free",
                                     "--kind all",
                                     "--symmetry half-turn",
                                     "--kind one-sided --part 2/3",
                                     "--kind free --no-holes",
                                     "--kind fixed --no-holes",
                                     "--kind one-sided --no-holes --part 2/3"};
    const char* options = PickFrom(kOptions, random);
    return LongEnough(9, 60,
                      [&](int size) { return absl::StrCat("ipa3 count ", size, " ", options); });
  }

  // With a checkpoint, every large sweep is divided among the workers. One that loses a worker goes
  // back to its last snapshot, or to its start.
  const LocalRun& ChooseDividedCount(Random& random) {
    constexpr std::array kOptions = {"--kind fixed --part 3/6",
                                     "--kind free --part 4/6 --checkpoint-every 0.01",
                                     "--kind fixed --part 2/6 --checkpoint-every 0.05"};
    const char* options = PickFrom(kOptions, random);
    return LongEnough(30, 60, [&](int size) {
      return absl::StrCat("ipa3 count ", size, " --checkpoint saved ", options);
    });
  }

  const LocalRun& ChooseList(Random& random) {
    constexpr std::array kKinds = {"blokus", "free", "one-sided", "fixed"};
    std::string options = absl::StrCat(" --kind ", PickFrom(kKinds, random));
    if (random.Coin()) options += " --no-holes";
    if (random.Chance(0.25F)) options += " --part 2/3";
    return LongEnough(9, 12,
                      [&](int size) { return absl::StrCat("ipa3 generate ", size, options); });
  }

  const LocalRun& ChooseParts(Random& random) {
    const int count = random.Between(2, 12);
    return LongEnough(2, 12, [&](int size) {
      std::vector<Puzzle> parts(count);
      for (int i = 0; i < count; ++i) {
        const int side = 8 * size + i;
        parts[i] = WalkedPuzzle(side, side, side * side / 5, side * side / 5);
      }
      const Puzzle whole = AlongADiagonal(parts);
      const std::string name = absl::StrCat("parts", count, "-", size);
      return absl::StrCat("ice solve ", Saved(name, whole.start), " ",
                          Saved(name + "e", whole.end));
    });
  }

  const LocalRun& ChooseJob(uint64_t seed, Random& random) {
    if (seed % kKindsOfJob == 0) return ChooseCount(random);
    if (seed % kKindsOfJob == 1) return ChooseList(random);
    if (seed % kKindsOfJob == 4) return ChooseParts(random);
    if (seed % kKindsOfJob == 5) return ChooseDividedCount(random);
    if (seed % kKindsOfJob == 2) {
      const std::array boards = {BoardWithTensOfThousandsOfPositions(),
                                 BoardWithAMillionPositions()};
      return LongEnough(0, 1, [&](int size) {
        return "ice explore " + Saved(absl::StrCat("explored", size), boards[size]);
      });
    }
    const int variant = random.Below(4);
    return LongEnough(6, 60, [&](int moves) {
      Random walk(variant);
      const Board start = RandomBoard(7, 7, 16, walk);
      return absl::StrCat(
          "ice --shortest ", Saved(absl::StrCat("start", variant), start), " ",
          Saved(absl::StrCat("end", variant, "-", moves), Wander(start, moves, walk)));
    });
  }

  // A puzzle has many solutions, even shortest ones, and ice has replayed the one that it prints.
  static bool Agrees(const LocalRun& local, const std::string& out) {
    if (local.command.starts_with("ice solve")) return !out.empty() && out != "IMPOSSIBLE\n";
    if (!local.command.starts_with("ice --shortest")) return out == local.out;
    return out != "IMPOSSIBLE\n" &&
           std::ranges::count(out, '\n') == std::ranges::count(local.out, '\n');
  }

  void RunOnce(uint64_t seed) {
    Random random(seed);
    const LocalRun& local = ChooseJob(seed, random);
    const bool require_cluster = random.Chance(0.6F);
    const std::string command = absl::StrCat(local.command, " --threads ", RandomThreads(random),
                                             require_cluster ? " --require-cluster" : "");
    ChaoticPool pool(require_cluster, random);
    Process client = pool.Start(command);
    for (int left = kMostFaultsInARun; left > 0; --left) {
      absl::SleepFor(std::min(local.time, 4 * kShortestChaosJob) * random.Fraction());
      if (!client.Running()) break;
      pool.InflictFault();
      ++faults_;
    }
    const Finished run = client.Wait();
    warned_ += run.err.empty() ? 0 : 1;
    EXPECT_TRUE(run.status == 0 && Agrees(local, run.out))
        << "seed " << seed << ": " << command << "\n"
        << pool.history() << "status " << run.status << ", " << run.out.size() << " bytes for "
        << local.out.size() << ", beginning " << run.out.substr(0, 40) << "\n"
        << run.err;
  }

  std::map<std::string, LocalRun> local_runs_;
  int faults_ = 0;
  int warned_ = 0;
};

TEST_F(Chaos, ChangesNoAnswer) {
  const int runs = NumberFromEnvironment("ICE_CHAOS_RUNS", kKindsOfJob);
  const int first_seed = NumberFromEnvironment("ICE_CHAOS_SEED", 1);
  for (int run = 0; run < runs; ++run) RunOnce(first_seed + run);
  std::cout << runs << " runs met " << faults_ << " faults, and " << warned_ << " warned of one\n";
}

}  // namespace
}  // namespace ice
