#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/search/host/partition_map.h"
#include "common/search/host/round.h"

namespace ice {

// Decides which host of a search gets how many partitions: by speed while memory is plentiful, and
// more by memory as it runs short. No answer depends on its choices. Not thread-safe.
class Balancer {
 public:
  // Seats a host after the others.
  void Add(int threads, const HostLoad& load);

  // It is to own nothing from now on.
  void Retire(int seat) { hosts_[seat].retired = true; }
  bool retired(int seat) const { return hosts_[seat].retired; }

  bool spills(int seat) const { return !hosts_[seat].retired && hosts_[seat].load.spills; }

  void NoteRound(std::span<const HostReport> reports);

  // Of the hosts that are not retired.
  int CountHosts() const;
  int CountThreads() const;
  int64_t BytesAllowed() const;

  int64_t BytesHeld() const;

  // Whether some host's memory is filling up.
  bool Cramped() const;

  // Whether the planned shares would take a good part of its positions off such a host.
  bool CanEaseMemory() const;

  // How many times longer the rounds since the last new map, or the last call, took than they would
  // with the work shared as planned.
  double TakeSlowdown();

  // These need a host that is not retired.

  // A map from scratch, for a search that holds about `bytes`.
  PartitionMap Deal(Key mask, int64_t bytes);

  // `map` with as few partitions moved as bring the hosts' positions to the planned shares.
  PartitionMap Shift(PartitionMap map);

 private:
  struct Host {
    int threads = 1;
    HostLoad load = {};
    bool retired = false;
    int64_t positions = 0;
    double expanded = 0;         // Positions, in all its rounds.
    double busy = 0;             // Nanoseconds, in all its rounds.
    double lately_expanded = 0;  // Since the last new map, or the last TakeSlowdown().
  };

  std::vector<double> Speeds() const;
  std::vector<double> Capacities() const;
  std::vector<double> PlanShares(int64_t bytes) const;
  std::vector<double> SharesOfPositions() const;
  static bool IsCramped(const Host& host);

  std::vector<Host> hosts_;
};

}  // namespace ice
