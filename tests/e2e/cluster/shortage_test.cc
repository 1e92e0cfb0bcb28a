// Programs that the system keeps short of descriptors, threads, address space or disk, and a log
// that nobody reads.

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <deque>

#include "absl/strings/str_cat.h"
#include "tests/e2e/cluster/lab_fixture.h"

namespace ice {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

// A connection that says nothing.
class IdleConnection {
 public:
  explicit IdleConnection(const std::string& address)
      : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in peer = {};
    peer.sin_family = AF_INET;
    peer.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    peer.sin_port = htons(std::stoi(address.substr(address.find(':') + 1)));
    EXPECT_EQ(connect(socket_, reinterpret_cast<sockaddr*>(&peer), sizeof peer), 0);
  }
  IdleConnection(const IdleConnection&) = delete;
  IdleConnection& operator=(const IdleConnection&) = delete;
  ~IdleConnection() { close(socket_); }

 private:
  int socket_;
};

class Shortage : public LabTest {
 protected:
  Shortage() { lab_.home().Write("board", FormatPbm(BoardWithTensOfThousandsOfPositions())); }

  // The start of a command line that may have `count` threads. The limit counts all of a user's
  // threads and spares root, so the command gets a user of its own.
  static std::string WithThreads(int count) {
    static int users = 0;
    const std::string own_user =
        geteuid() == 0 ? absl::StrCat("setpriv --bounding-set=-sys_resource,-sys_admin --ruid=",
                                      1'000'000'000 + 100 * getpid() + ++users % 100)
                       : "unshare --user";
    return absl::StrCat(own_user, " prlimit --nproc=", count, " ");
  }

  static std::string WithMebibytes(int count) {
    return absl::StrCat("prlimit --as=", int64_t{count} << 20, " ");
  }

  // Sanitizers need threads and address space of their own.
  bool CanLimit() const { return !kSanitized && Shell(WithThreads(1) + "true").status == 0; }

  RunningDaemon& Start(const std::string& command) {
    const std::string script = lab_.home().Write(absl::StrCat("start", daemons_.size()),
                                                 "#!/bin/bash\nexec " + command + " \"$@\"\n");
    chmod(script.c_str(), S_IRWXU);
    return daemons_.emplace_back(script, std::vector<std::string>(), lab_.surroundings());
  }

  Finished Count(const std::string& cluster) const {
    return Ice("explore board --require-cluster " + cluster);
  }

  std::string CountHere() const { return Ice("explore board --local").out; }

  std::deque<RunningDaemon> daemons_;
};

TEST_F(Shortage, ADaemonRaisesItsSoftLimitOnDescriptors) {
  RunningDaemon& worker = Start("prlimit --nofile=32:512 worker");
  std::deque<IdleConnection> crowd;
  while (crowd.size() < 100) crowd.emplace_back(worker.address());
  EXPECT_EQ(Ice("status --workers " + worker.address()).status, 0);
}

TEST_F(Shortage, ADaemonOutOfDescriptorsSaysSoAndRecovers) {
  for (const std::string program : {"worker", "coordinator"}) {
    RunningDaemon& daemon = Start("prlimit --nofile=40 " + program);
    std::deque<IdleConnection> crowd;
    while (crowd.size() < 60) crowd.emplace_back(daemon.address());
    EXPECT_TRUE(daemon.WaitForLine("Too many open files"));
    crowd.clear();
    EXPECT_THAT(Shell(program + " --check " + daemon.address()), Answers(HasSubstr("is serving")));
  }
}

TEST_F(Shortage, AWorkerRefusesCallsBeforeItsDescriptorsRunOut) {
  RunningDaemon& worker = Start("prlimit --nofile=40 worker --peer-timeout 60");
  std::deque<IdleConnection> crowd;
  Finished status;
  while (status.status == 0 && crowd.size() < 40) {
    crowd.emplace_back(worker.address());
    crowd.emplace_back(worker.address());
    status = Ice("status --workers " + worker.address());
  }
  EXPECT_THAT(status.out, HasSubstr("short of file descriptors (ulimit -n is 40)"));
}

TEST_F(Shortage, ADaemonThatCannotStartNamesTheLimit) {
  if (!CanLimit()) GTEST_SKIP() << "cannot limit threads and address space here";
  for (const std::string program : {"worker", "coordinator"}) {
    const std::string command = program + " --listen 127.0.0.1:0";
    EXPECT_THAT(Shell("prlimit --nofile=12 " + command), FailsWith(3, "ulimit -n"));
    EXPECT_THAT(Shell(WithThreads(4) + command), FailsWith(3, "ulimit -u"));
    EXPECT_THAT(Shell("prlimit --data=25000000 " + command), FailsWith(3, "address space"));
  }
}

TEST_F(Shortage, AWorkerOffersOnlyWhatItHas) {
  if (!CanLimit()) GTEST_SKIP() << "cannot limit threads and address space here";
  const std::string expected = CountHere();
  for (const std::string& limit : {WithThreads(24), WithMebibytes(300)}) {
    const std::string cluster =
        "--workers " + Start(limit + "worker --nice 0 --threads 64 --memory-limit 9G").address();
    EXPECT_THAT(Ice("status " + cluster).out, Not(ContainsRegex(" 64 .* GiB")));
    EXPECT_THAT(Count(cluster), Answers(expected));
    EXPECT_THAT(Shell("ipa3 count 12 --no-holes --kind free --require-cluster " + cluster),
                Answers("58937\n"));
  }
}

TEST_F(Shortage, AClientShortOfThreadsWorksAloneUnlessItMustUseTheCluster) {
  if (!CanLimit()) GTEST_SKIP() << "cannot limit threads and address space here";
  lab_.StartWorker();
  const std::string job = "ice explore board --threads 1" + OnWorkers();
  EXPECT_THAT(Shell(WithThreads(6) + job + " --require-cluster"), FailsWith(3, "ulimit -u"));
  const std::string expected = CountHere();
  for (const int threads : {2, 14, 16, 18}) {
    const Finished run = Shell(WithThreads(threads) + job);
    EXPECT_EQ(run.out, expected) << threads << run;
  }
}

TEST_F(Shortage, ACoordinatorRefusesAJobThatItHasNoThreadsForAndServesOn) {
  if (!CanLimit()) GTEST_SKIP() << "cannot limit threads and address space here";
  for (int i = 0; i < 8; ++i) lab_.StartWorker();  // A job takes two threads for each.
  const std::string address = Start(WithThreads(20) + "coordinator" + OnWorkers()).address();
  for (int attempt = 0; attempt < 3; ++attempt) {
    EXPECT_THAT(Count("--coordinator " + address).err, HasSubstr("ulimit -u"));
    EXPECT_THAT(Shell("coordinator --check " + address), Answers(HasSubstr("is serving")));
  }
}

TEST_F(Shortage, AFullSpillDiskEndsASearchOnlyIfNoOtherWorkerCanHoldIt) {
  const std::string worker = "worker --nice 0 --threads 1 --memory-limit 1M --spill ";
  const std::string full = Start("prlimit --fsize=65536 " + worker + "full").address();
  const std::string roomy = Start(worker + "roomy").address();
  const std::string job = "explore million --require-cluster --workers " + full;
  const std::string cause = full + " cannot spill to full: File too large";
  EXPECT_THAT(Ice(job), FailsWith(5, cause));
  EXPECT_THAT(Ice(absl::StrCat(job, ",", roomy, " --peer-timeout ", kLongPeerTimeout)),
              AnswersWithOneWarning(MillionCount(), cause));
}

TEST_F(Shortage, JobsLeaveNoSocketBehindOnAWorkerThatStalled) {
  for (const std::string access : {"--nice=0", "--insecure"}) {
    const std::string option = access == "--insecure" ? " --insecure" : "";
    const std::string sound = lab_.StartWorker({access}).address();
    RunningDaemon& stalled = lab_.StartWorker({access});
    RunningDaemon& coordinator = Start(absl::StrCat("coordinator --peer-timeout 3 --workers ",
                                                    sound, ",", stalled.address(), option));
    const std::string sockets =
        absl::StrCat("$(find /proc/", coordinator.pid(), "/fd -lname 'socket:*' | wc -l)");
    const std::string before = Shell("echo -n " + sockets).out;
    stalled.Signal(SIGSTOP);
    EXPECT_EQ(Count("--coordinator " + coordinator.address() + option).status, 0);
    stalled.Signal(SIGCONT);
    EXPECT_EQ(
        Shell(absl::StrCat("until ((", sockets, " <= ", before, ")); do sleep 0.05; done")).status,
        0);
  }
}

TEST_F(Shortage, ALogThatNobodyReadsStopsNeitherWorkNorSigterm) {
  const std::string path = lab_.home().PathOf("log");
  ASSERT_EQ(mkfifo(path.c_str(), S_IRWXU), 0);
  const int pipe = open(path.c_str(), O_RDWR | O_CLOEXEC);
  Process worker({"/bin/bash", "-c", "exec worker --listen 127.0.0.1:0 --threads 1 2>log"},
                 lab_.surroundings());
  std::string log;
  const std::string mark = "listening on ";
  for (char next = 0; !(next == '\n' && log.find(mark) != std::string::npos); log += next) {
    ASSERT_EQ(read(pipe, &next, 1), 1);
  }
  log.pop_back();
  fcntl(pipe, F_SETFL, O_NONBLOCK);
  while (write(pipe, ".", 1) == 1) {
  }
  EXPECT_THAT(Count("--workers " + log.substr(log.find(mark) + mark.size())), Answers(CountHere()));
  worker.Signal(SIGTERM);
  EXPECT_EQ(worker.Wait().status, 0);
  close(pipe);
}

}  // namespace
}  // namespace ice
