#include "coordinator/pieces/state_shares.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace ice {
namespace {

// The part of its room that a host fills before others that are slower take over. The rest is for
// the errors of the estimate.
constexpr double kComfortableFill = 0.5;

// A host that is fuller than this could not hold its share twice.
constexpr double kFillWithoutWaves = 0.35;

// In a pass each host calls every other, and a call costs about a third as much as running this
// many bytes of states.
constexpr uint64_t kBytesForACall = 128 << 10;

// A host's part of a wave must be worth those calls too.
constexpr uint64_t kLeastWaveBytes = 512 << 10;

// More hold less at once, and cost more waits.
constexpr uint64_t kMostWaves = 6;

// `rooms` are shares of all the states.
std::vector<size_t> HostsWorthUsing(std::span<const double> rooms, uint64_t bytes) {
  std::vector<size_t> hosts(rooms.size());
  std::iota(hosts.begin(), hosts.end(), 0);
  std::ranges::sort(hosts, {}, [&](size_t host) { return std::pair(-rooms[host], host); });
  size_t used = 0;
  for (double room = 0; used < hosts.size(); room += rooms[hosts[used++]]) {
    if (used * used * kBytesForACall >= bytes && room * kFillWithoutWaves >= 1) break;
  }
  hosts.resize(used);
  return hosts;
}

}  // namespace

StateShares ShareStates(const polyomino::MemoryNeed& need,
                        std::span<const SweepCall::Offer> offers) {
  std::vector<double> rooms;
  rooms.reserve(offers.size());
  for (const SweepCall::Offer& offer : offers) {
    rooms.push_back(static_cast<double>(RoomForStates(need, offer.room)) /
                    static_cast<double>(need.states));
  }
  std::vector<size_t> hosts = HostsWorthUsing(rooms, need.states);
  double all_room = 0;
  double threads_left = 0;
  for (const size_t host : hosts) {
    all_room += rooms[host];
    threads_left += offers[host].threads;
  }
  const double fill = all_room > 0 ? std::max(kComfortableFill, 1 / all_room) : 0;

  // The hosts that fill first choose first, and what they cannot take goes to the others.
  std::ranges::sort(hosts, {}, [&](size_t host) { return rooms[host] / offers[host].threads; });
  StateShares result = {std::vector<double>(offers.size())};
  double left = 1;
  bool tight = false;
  for (const size_t host : hosts) {
    const double share = std::min(left * offers[host].threads / threads_left, fill * rooms[host]);
    result.shares[host] = share;
    left -= share;
    threads_left -= offers[host].threads;
    tight |= share > kFillWithoutWaves * rooms[host];
  }
  if (tight && hosts.size() > 1) {
    result.waves =
        static_cast<int>(std::min(need.states / hosts.size() / kLeastWaveBytes + 1, kMostWaves));
  }
  return result;
}

}  // namespace ice
