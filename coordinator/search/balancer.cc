#include "coordinator/search/balancer.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace ice {
namespace {

// Past this part of its memory a host is cramped. The rest must last until the next barrier, and
// through the move.
constexpr double kHighWater = 0.6;

// Shares are planned for a search this many times as large, so that partitions seldom move.
constexpr double kPlannedGrowth = 4;

// A host with less would spend it all on buffers. It is used only if no other has far more.
constexpr double kLeastUsefulBytes = 8 << 20;

// A speed that was measured for less than this is mostly noise.
constexpr double kLeastMeasuredNanoseconds = 3e8;

double Sum(const std::vector<double>& values) { return std::reduce(values.begin(), values.end()); }

std::vector<double> Normalized(std::vector<double> values) {
  const double sum = Sum(values);
  for (double& value : values) value = sum > 0 ? value / sum : 0;
  return values;
}

// Shares in proportion to `weights`, but none above its cap. The caps add up to 1 or more.
std::vector<double> CappedShares(std::vector<double> weights, const std::vector<double>& caps) {
  std::vector<double> shares(weights.size());
  for (double left = 1; Sum(weights) > 0;) {
    const std::vector<double> parts = Normalized(weights);
    size_t over = 0;
    while (over < caps.size() && left * parts[over] <= caps[over]) ++over;
    if (over == caps.size()) {
      for (size_t i = 0; i < shares.size(); ++i) shares[i] += left * parts[i];
      break;
    }
    left -= shares[over] = caps[over];
    weights[over] = 0;
  }
  return shares;
}

}  // namespace

void Balancer::Add(int threads, const HostLoad& load) {
  hosts_.push_back({.threads = std::max(threads, 1), .load = load});
}

void Balancer::NoteRound(std::span<const HostReport> reports) {
  for (size_t seat = 0; seat < std::min(reports.size(), hosts_.size()); ++seat) {
    Host& host = hosts_[seat];
    const HostReport& report = reports[seat];
    host.load = report.load;
    host.positions = report.visited.forward + report.visited.backward;
    host.expanded += report.expanded;
    host.lately_expanded += report.expanded;
    host.busy += report.load.busy_nanoseconds;
  }
}

int Balancer::CountHosts() const {
  return static_cast<int>(std::ranges::count(hosts_, false, &Host::retired));
}

int Balancer::CountThreads() const {
  int threads = 0;
  for (const Host& host : hosts_) threads += host.retired ? 0 : host.threads;
  return threads;
}

int64_t Balancer::BytesAllowed() const { return static_cast<int64_t>(Sum(Capacities())); }

int64_t Balancer::BytesHeld() const {
  int64_t bytes = 0;
  for (const Host& host : hosts_) bytes += host.load.bytes_held;
  return bytes;
}

bool Balancer::IsCramped(const Host& host) {
  return host.load.bytes_held > kHighWater * host.load.bytes_allowed;
}

bool Balancer::Cramped() const { return std::ranges::any_of(hosts_, IsCramped); }

bool Balancer::CanEaseMemory() const {
  if (!Cramped()) return false;
  const std::vector<double> planned = PlanShares(BytesHeld());
  const std::vector<double> actual = SharesOfPositions();
  for (size_t seat = 0; seat < hosts_.size(); ++seat) {
    if (IsCramped(hosts_[seat]) && planned[seat] < 0.9 * actual[seat]) return true;
  }
  return false;
}

double Balancer::TakeSlowdown() {
  std::vector<double> work;
  work.reserve(hosts_.size());
  for (Host& host : hosts_) work.push_back(std::exchange(host.lately_expanded, 0));
  work = Normalized(std::move(work));
  const std::vector<double> planned = PlanShares(BytesHeld());
  const std::vector<double> speeds = Speeds();
  double longest = 0;
  double longest_planned = 0;
  for (size_t seat = 0; seat < hosts_.size(); ++seat) {
    if (speeds[seat] == 0) continue;
    longest = std::max(longest, work[seat] / speeds[seat]);
    longest_planned = std::max(longest_planned, planned[seat] / speeds[seat]);
  }
  return longest_planned > 0 ? longest / longest_planned : 1;
}

PartitionMap Balancer::Deal(Key mask, int64_t bytes) {
  PartitionMap map = {.hosts = static_cast<int>(hosts_.size()), .mask = std::move(mask)};
  const std::vector<double> shares = PlanShares(bytes);
  double dealt = 0;
  for (size_t seat = 0; seat < hosts_.size(); ++seat) {
    hosts_[seat].lately_expanded = 0;
    map.owners.resize(std::lround((dealt += shares[seat]) * kPartitions), seat);
  }
  return map;
}

// The partitions of one host are taken to be of equal size.
PartitionMap Balancer::Shift(PartitionMap map) {
  map.hosts = static_cast<int>(hosts_.size());
  const std::vector<double> planned = PlanShares(BytesHeld());
  std::vector<double> surplus = SharesOfPositions();
  std::vector<double> partition_size(hosts_.size());
  for (int seat = 0; seat < map.hosts; ++seat) {
    hosts_[seat].lately_expanded = 0;
    partition_size[seat] = surplus[seat] / std::max(map.ShareOf(seat) * kPartitions, 1.0);
    surplus[seat] = planned[seat] > 0 ? surplus[seat] - planned[seat] : HUGE_VAL;
  }
  for (uint16_t& owner : map.owners) {
    const double size = partition_size[owner];
    if (surplus[owner] <= size / 2) continue;
    const auto neediest = std::ranges::min_element(surplus);
    if (surplus[owner] - *neediest <= 1.5 * size) continue;  // They would only swap places.
    surplus[owner] -= size;
    *neediest += size;
    owner = neediest - surplus.begin();
  }
  return map;
}

// A host that has not been measured is taken to be as quick, for each thread, as those that have.
std::vector<double> Balancer::Speeds() const {
  const auto measured = [](const Host& host) {
    return host.busy >= kLeastMeasuredNanoseconds && host.expanded > 0;
  };
  double expanded = 1;
  double thread_time = 1;
  for (const Host& host : hosts_) {
    expanded += measured(host) ? host.expanded : 0;
    thread_time += measured(host) ? host.busy * host.threads : 0;
  }
  std::vector<double> speeds = Capacities();
  for (size_t seat = 0; seat < hosts_.size(); ++seat) {
    const Host& host = hosts_[seat];
    if (speeds[seat] == 0) continue;
    speeds[seat] =
        measured(host) ? host.expanded / host.busy : host.threads * expanded / thread_time;
  }
  return speeds;
}

// 0 for a host that is to own nothing.
std::vector<double> Balancer::Capacities() const {
  std::vector<double> bytes;
  bytes.reserve(hosts_.size());
  for (const Host& host : hosts_) bytes.push_back(host.retired ? 0 : host.load.bytes_allowed + 1.0);
  const double least = bytes.empty() ? 0 : std::min(kLeastUsefulBytes, std::ranges::max(bytes) / 4);
  std::ranges::replace_if(bytes, [least](double own) { return own < least; }, 0);
  return bytes;
}

std::vector<double> Balancer::PlanShares(int64_t bytes) const {
  const std::vector<double> capacities = Capacities();
  const auto caps_for = [&](double growth) {
    std::vector<double> caps = capacities;
    for (double& cap : caps) cap *= kHighWater / (growth * bytes + 1);
    return caps;
  };
  if (const auto caps = caps_for(kPlannedGrowth); Sum(caps) >= 1) {
    return Normalized(CappedShares(Speeds(), caps));
  }
  // Memory is short, so shares follow it and all hosts fill up together. But if some can spill, the
  // others get no more than they will be able to hold.
  std::vector<double> caps = caps_for(kPlannedGrowth / 2);
  for (size_t seat = 0; seat < hosts_.size(); ++seat) {
    if (hosts_[seat].load.spills && capacities[seat] > 0) caps[seat] = 1;
  }
  return Normalized(Sum(caps) >= 1 ? CappedShares(capacities, caps) : capacities);
}

std::vector<double> Balancer::SharesOfPositions() const {
  std::vector<double> positions;
  positions.reserve(hosts_.size());
  for (const Host& host : hosts_) positions.push_back(host.positions);
  return Normalized(std::move(positions));
}

}  // namespace ice
