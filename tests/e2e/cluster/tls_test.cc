#include "absl/strings/str_cat.h"
#include "tests/e2e/cluster/lab_fixture.h"

namespace ice {
namespace {

using ::testing::HasSubstr;

// Valid for the first day of 2020. Its key was thrown away.
constexpr const char* kExpiredCertificate = R"(-----BEGIN CERTIFICATE-----
MIIBcjCCARegAwIBAgIUQ9wrQVCRVoRjiYT0CJl81wneO6owCgYIKoZIzj0EAwIw
DjEMMAoGA1UEAwwDb2xkMB4XDTIwMDEwMTAwMDAwMFoXDTIwMDEwMjAwMDAwMFow
DjEMMAoGA1UEAwwDb2xkMFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEEnthpNtU
8d0A/HbHEvQ5RJz+oghlpmWu1HTHp+93WgzQAmrwc9XA7S0xUZ/hBSWSGQKGa0OF
q/SSg5yGuNo9c6NTMFEwHQYDVR0OBBYEFPu88xabKG6MTTmnGzWrx9yVKfOnMB8G
A1UdIwQYMBaAFPu88xabKG6MTTmnGzWrx9yVKfOnMA8GA1UdEwEB/wQFMAMBAf8w
CgYIKoZIzj0EAwIDSQAwRgIhANcZsRjHoxiDfRjcw7Gc8o9DhvDa4GlHDiCOgct+
AlvtAiEAjaaeBJ7B8p3kwOklkAf7itimC7zH0DolBaHmhKSaqfk=
-----END CERTIFICATE-----
)";

class Tls : public LabTest {
 protected:
  // Writes NAME.crt and NAME.key.
  void Certify(const std::string& name, const std::string& hosts,
               const std::string& protection = "-nodes") const {
    const Finished made =
        Shell(absl::StrCat("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 ",
                           protection, " -subj /CN=", name, " -addext subjectAltName=", hosts,
                           " -keyout ", name, ".key -out ", name, ".crt"));
    ASSERT_EQ(made.status, 0) << made;
  }

  Finished SolveExample(const std::string& options) const {
    return Ice("start end --shortest --require-cluster" + options + OnWorkers());
  }

  Finished Listen(const std::string& options) const {
    return Shell("worker --listen 127.0.0.1:0 " + options);
  }
};

// Such a listener could otherwise learn the token, or claim that the puzzle is impossible.
TEST_F(Tls, ByDefaultOnlyADaemonWithTheTokenIsSpokenTo) {
  RunningDaemon& stranger = lab_.StartWorker({"--insecure"});
  RunningDaemon& coordinator = lab_.StartCoordinator({"--insecure"});
  EXPECT_TRUE(lab_.StartWorker({"--join", coordinator.address()}).WaitForLine("TLS failed"));
  for (const std::string& cluster :
       {"--workers " + stranger.address(), "--coordinator " + coordinator.address()}) {
    EXPECT_THAT(Ice("start end --require-cluster " + cluster), FailsWith(4, "TLS failed"));
  }
}

TEST_F(Tls, ACheckNeedsNoTokenAndNoOption) {
  for (const RunningDaemon* worker : {&lab_.StartWorker(), &lab_.StartWorker({"--insecure"})}) {
    EXPECT_THAT(RunProgram({"worker", "--check", worker->address()}),
                Answers(HasSubstr("is serving")));
  }
}

TEST_F(Tls, CoversEveryLinkAndRefusesOtherCertificates) {
  Certify("lab", "IP:127.0.0.1");
  Certify("other", "IP:127.0.0.1");
  lab_.StartWorker({"--tls-cert", "lab.crt", "--tls-key", "lab.key"});
  lab_.StartWorker({"--tls-cert", "lab.crt", "--tls-key", "lab.key"});
  EXPECT_THAT(SolveExample(" --peer-timeout 60 --tls-ca lab.crt"), Answers("3 0 W\n1 2 N\n"));
  EXPECT_THAT(SolveExample(" --tls-ca other.crt"), FailsWith(4, "TLS failed"));
  EXPECT_THAT(SolveExample(""), FailsWith(4, "TLS"));
}

TEST_F(Tls, ALocalCheckAcceptsACertificateThatWasMadeForOtherMachines) {
  Certify("lab", "DNS:lab1.invalid,DNS:lab2.invalid");
  Certify("other", "DNS:lab1.invalid");
  const std::string address =
      lab_.StartWorker({"--tls-cert", "lab.crt", "--tls-key", "lab.key"}).address();
  for (const std::string& where : {address, "localhost" + address.substr(address.find(':'))}) {
    const std::string check = "worker --check " + where;
    EXPECT_THAT(Shell(check + " --tls-ca lab.crt"), Answers(HasSubstr("is serving")));
    EXPECT_THAT(Shell("ICE_TLS_CERT=lab.crt " + check), Answers(HasSubstr("is serving")));
    EXPECT_EQ(Shell(check + " --tls-ca other.crt").status, 4);
  }
  EXPECT_THAT(SolveExample(" --tls-ca lab.crt"), FailsWith(4, "does not bear that name"));
}

TEST_F(Tls, AFaultInAFileIsNamed) {
  Certify("lab", "IP:127.0.0.1");
  Certify("locked", "IP:127.0.0.1", "-passout pass:secret");
  Certify("other", "IP:127.0.0.1");
  lab_.home().Write("old.crt", kExpiredCertificate);
  lab_.home().Write("torn.crt", lab_.home().Read("lab.crt").erase(40, 130));
  EXPECT_THAT(Listen("--tls-cert locked.crt --tls-key locked.key"),
              FailsWith(2, "locked.key has a passphrase"));
  EXPECT_THAT(Listen("--tls-cert lab.crt --tls-key other.key"),
              FailsWith(2, "other.key is not the key"));
  EXPECT_THAT(Listen("--tls-cert torn.crt --tls-key lab.key"), FailsWith(2, "torn.crt is damaged"));
  EXPECT_THAT(Listen("--tls-cert old.crt --tls-key lab.key --tls-ca lab.crt"),
              FailsWith(2, "old.crt expired on 2020-01-02"));
  const ClosedPort nobody;
  EXPECT_THAT(Ice("status --tls-ca old.crt --workers " + nobody.address()),
              FailsWith(2, "old.crt expired on 2020-01-02"));
}

}  // namespace
}  // namespace ice
