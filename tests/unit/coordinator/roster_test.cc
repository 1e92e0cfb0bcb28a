#include "coordinator/roster.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "absl/strings/str_cat.h"
#include "common/base/waiting.h"

namespace ice {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// Made-up names and addresses. Nothing here touches the network.
class RosterTest : public ::testing::Test {
 protected:
  static constexpr uint64_t kFrozen = 0;

  Roster Named(std::vector<Address> addresses, absl::Duration timeout = absl::Minutes(1)) {
    const auto probe = [this](const Endpoint& endpoint,
                              const std::stop_token& stop) -> absl::StatusOr<WorkerInfo> {
      if (!ids_.contains(endpoint.ip)) return absl::UnavailableError("refused");
      if (ids_.at(endpoint.ip) != kFrozen) return WorkerInfo{.id = ids_.at(endpoint.ip)};
      SleepFor(absl::Hours(1), stop);
      return absl::CancelledError("");
    };
    const auto resolve = [this](const Address& address,
                                const std::stop_token&) -> absl::StatusOr<std::vector<Endpoint>> {
      if (!ips_.contains(address.host)) return absl::UnavailableError("unknown host");
      std::vector<Endpoint> endpoints;
      for (const std::string& ip : ips_.at(address.host)) endpoints.push_back({address, ip});
      return endpoints;
    };
    return {std::move(addresses), timeout, probe, resolve};
  }

  static std::vector<std::string> Lines(const std::vector<RollEntry>& roll) {
    std::vector<std::string> lines;
    lines.reserve(roll.size());
    for (const auto& [endpoint, info] : roll) {
      lines.push_back(
          absl::StrCat(endpoint.ToString(), " ", info.ok() ? "ok" : info.status().message()));
    }
    return lines;
  }

  std::map<std::string, std::vector<std::string>> ips_;
  std::map<std::string, uint64_t> ids_;
};

TEST_F(RosterTest, ANameWithSeveralAddressesIsSeveralWorkers) {
  ips_ = {{"pool", {"a", "b", "c"}}};
  ids_ = {{"a", 1}, {"c", 2}};
  EXPECT_THAT(Lines(Named({{"pool", 7}, {"typo", 7}}).CallPatiently({})),
              ElementsAre("pool:7@a ok", "pool:7@b refused", "pool:7@c ok", "typo:7 unknown host"));
}

TEST_F(RosterTest, AWorkerNamedTwiceIsOne) {
  ips_ = {{"lab", {"a"}}, {"alias", {"b"}}, {"down", {"c"}}};
  ids_ = {{"a", 1}, {"b", 1}};
  EXPECT_THAT(Lines(Named({{"lab", 7}, {"alias", 7}, {"down", 7}, {"down", 7}}).CallPatiently({})),
              ElementsAre("lab:7@a ok", "down:7@c refused"));
}

TEST_F(RosterTest, AnAddressFamilyThatNoWorkerUsesIsNoProblem) {
  ips_ = {{"old", {"a", "::a"}}, {"new", {"b", "::b"}}, {"down", {"c", "::c"}}};
  ids_ = {{"a", 1}, {"::b", 2}};
  EXPECT_THAT(Lines(Named({{"old", 7}, {"new", 7}, {"down", 7}}).CallPatiently({})),
              ElementsAre("old:7@a ok", "new:7@::b ok", "down:7@c refused"));
}

TEST_F(RosterTest, FrozenWorkersAreGivenUpOn) {
  ips_ = {{"ice", {"a"}}, {"lab", {"b"}}};
  ids_ = {{"a", kFrozen}, {"b", 1}};
  EXPECT_THAT(Lines(Named({{"ice", 7}}, absl::Milliseconds(10)).CallPatiently({})),
              ElementsAre("ice:7@a no answer"));
  EXPECT_THAT(Lines(Named({{"ice", 7}, {"lab", 7}}, absl::Seconds(1)).CallBriskly({})),
              ElementsAre("ice:7@a no answer", "lab:7@b ok"));
}

TEST_F(RosterTest, AWorkerThatRejoinsBeforeItIsMissedStays) {
  ips_ = {{"lab", {"a"}}};
  ids_ = {{"a", 1}};
  Roster roster = Named({});
  roster.Add({"lab", 7});
  roster.Add({"lab", 7});
  roster.Remove({"lab", 7});
  EXPECT_THAT(Lines(roster.CallBriskly({})), ElementsAre("lab:7@a ok"));
  roster.Remove({"lab", 7});
  EXPECT_THAT(roster.CallBriskly({}), IsEmpty());
}

}  // namespace
}  // namespace ice
