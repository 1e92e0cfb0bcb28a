// Running the daemons: ports, tokens, TLS, joining and stopping.

#include <sys/resource.h>

#include <csignal>

#include "absl/strings/str_cat.h"
#include "tests/e2e/cluster/lab_fixture.h"

namespace ice {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class Daemons : public LabTest {
 protected:
  Finished SolveExample(const std::string& options) const {
    return Ice("start end --shortest --require-cluster" + options);
  }

  static auto Solves() { return Answers("3 0 W\n1 2 N\n"); }
};

TEST_F(Daemons, BadUsageIsRefused) {
  EXPECT_THAT(Shell("worker"), FailsWith(2, "--listen"));
  EXPECT_THAT(Shell("worker --listen localhost:70000"), FailsWith(2, "port"));
  EXPECT_THAT(Shell("worker --listen localhost:0 --tls-cert start"), FailsWith(2, "PEM"));
  EXPECT_THAT(Shell("coordinator --listen localhost:0 --log-level loud"), FailsWith(2, "loud"));
  EXPECT_THAT(Shell("ice-remote"), FailsWith(2, "VERB"));
  EXPECT_THAT(Shell("ICE_SPREAD_AFTER=soon coordinator --listen localhost:0"),
              FailsWith(2, "soon"));
}

TEST_F(Daemons, APortInUseIsAnError) {
  const std::string taken = lab_.StartWorker().address();
  EXPECT_THAT(Shell("worker --listen " + taken), FailsWith(2, "already in use"));
  EXPECT_THAT(Shell("coordinator --listen localhost" + taken.substr(taken.find(':'))),
              FailsWith(2, "already in use"));
}

TEST_F(Daemons, AWorkerYieldsToOtherPrograms) {
  const RunningDaemon worker("worker", {}, lab_.surroundings());
  EXPECT_GE(getpriority(PRIO_PROCESS, worker.pid()), 10);
  EXPECT_THAT(Shell(absl::StrCat("cat /proc/", worker.pid(), "/oom_score_adj")), Answers("1000\n"));
}

TEST_F(Daemons, AWorkerMakesItsSessionNiceOnlyIfItHasThatToItself) {
  const std::string own = Shell("cat /proc/self/autogroup").out;
  if (own.empty()) GTEST_SKIP() << "this kernel has no autogrouping";
  // Each shell leads a new session, and the first stays in it.
  const std::string worker = "worker --listen 127.0.0.1:0 --nice 12";
  Process shared(
      {"/bin/bash", "-c", "exec setsid bash -c 'setpriv --pdeathsig KILL " + worker + " & wait'"});
  ASSERT_TRUE(shared.WaitForLine("listening on"));
  Process alone({"/bin/bash", "-c", "exec setsid " + worker});
  const auto session_of = [](const Process& process) {
    return absl::StrCat(" /proc/", process.pid(), "/autogroup");
  };
  EXPECT_EQ(Shell("until grep 'nice 12'" + session_of(alone) + "; do sleep 0.01; done").status, 0);
  EXPECT_THAT(Shell("cat" + session_of(shared)).out, HasSubstr("nice 0"));
}

TEST_F(Daemons, SigtermStopsABusyDaemonWhichThenFailsItsHealthCheck) {
  RunningDaemon& worker = lab_.StartWorker();
  RunningDaemon& coordinator = lab_.StartCoordinator({"--workers", worker.address()});
  Process ice = StartIce("explore vast --require-cluster --coordinator " + coordinator.address());
  ASSERT_TRUE(worker.WaitForLine("hosting part"));
  for (RunningDaemon* daemon : {&coordinator, &worker}) {
    const std::vector<std::string> check = {"worker", "--check", daemon->address()};
    EXPECT_THAT(RunProgram(check), Answers(HasSubstr("is serving")));
    daemon->Signal(SIGTERM);
    EXPECT_EQ(daemon->Wait().status, 0);
    EXPECT_EQ(RunProgram(check).status, 4);
  }
  EXPECT_THAT(ice.Wait(), FailsWith(4, "coordinator"));
}

TEST_F(Daemons, AWorkerRejoinsACoordinatorThatRestarts) {
  RunningDaemon& first = lab_.StartCoordinator();
  const std::string cluster = " --coordinator " + first.address();
  EXPECT_THAT(SolveExample(cluster), FailsWith(4, "no worker has joined"));
  lab_.StartWorker({"--join", first.address()});
  ASSERT_TRUE(first.WaitForLine("joined"));
  first.Signal(SIGKILL);
  first.Wait();
  ASSERT_TRUE(lab_.StartCoordinator({"--listen", first.address()}).WaitForLine("joined"));
  EXPECT_THAT(SolveExample(cluster), Solves());
}

TEST_F(Daemons, TheTokenIsNeededAndNeverLogged) {
  RunningDaemon& worker = lab_.StartWorker({"--log-level", "trace"});
  const std::string token = lab_.home().Read(".config/ice/token").substr(0, 16);
  const Finished run = SolveExample(" --log-level trace" + OnWorkers());
  EXPECT_EQ(run.status, 0);
  const std::string status = "ice status" + OnWorkers();
  EXPECT_THAT(Shell("ICE_TOKEN=" + token + token + " " + status).out, HasSubstr("another token"));
  EXPECT_THAT(Shell("ICE_TOKEN=" + token + " " + status), FailsWith(2, "openssl rand"));
  EXPECT_THAT(Shell(status + " --insecure").out, HasSubstr("needs a token"));
  EXPECT_THAT(RunShell(status), FailsWith(4, "there is no token"));
  EXPECT_THAT(run.err + worker.Err(), Not(HasSubstr(token)));
}

TEST_F(Daemons, InsecureNeedsNoTokenAndCreatesNone) {
  lab_.StartWorker({"--insecure"});
  EXPECT_THAT(SolveExample(" --insecure" + OnWorkers()), Solves());
  EXPECT_EQ(lab_.home().Read(".config/ice/token"), "");
}

TEST_F(Daemons, AProxySettingIsIgnored) {
  const ClosedPort proxy;
  lab_.StartWorker();
  EXPECT_EQ(
      Shell("no_proxy= http_proxy=http://" + proxy.address() + " ice status" + OnWorkers()).status,
      0);
}

TEST_F(Daemons, GrpcsErrorsAreLogged) {
  Surroundings surroundings = lab_.surroundings();
  surroundings.environment["GRPC_TRACE"] = "no_such_tracer";
  RunningDaemon worker("worker", {}, surroundings);
  EXPECT_THAT(worker.Err(), ContainsRegex("warning: gRPC: .*no_such_tracer"));
}

TEST_F(Daemons, SighupIsLoggedAndStopsADaemonUnlessUnderNohup) {
  RunningDaemon& worker = lab_.StartWorker();
  worker.Signal(SIGHUP);
  EXPECT_THAT(worker.Wait(), FailsWith(0, "stopping on SIGHUP"));

  Process kept({"/bin/bash", "-c", "exec nohup worker --listen 127.0.0.1:0"}, lab_.surroundings());
  ASSERT_TRUE(kept.WaitForLine("listening on"));
  kept.Signal(SIGHUP);
  EXPECT_TRUE(kept.WaitForLine("ignoring SIGHUP"));
  EXPECT_TRUE(kept.Running());
}

TEST_F(Daemons, AHomeThatTakesNoTokenIsNamedWithTheSystemsReason) {
  // Even root can make no folder there.
  const Finished run = Shell("HOME=/sys worker --listen 127.0.0.1:0");
  EXPECT_THAT(run, FailsWith(2, "cannot create /sys/.config/ice/token"));
  EXPECT_THAT(run.err, Not(HasSubstr("No such file")));
}

}  // namespace
}  // namespace ice
