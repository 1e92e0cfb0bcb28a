#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "worker/cores.h"

namespace ice {

// Gets each parcel from the other hosts of one epoch inserted exactly once.
//
// While this host plays a round, parcels queue for that round's threads, which keeps the worker
// within its --threads. At other times, and when the queue is full, the link's own thread inserts
// them, and so holds its sender back.
//
// Thread-safe, with one thread at a time for each sender. The first failure to insert is repeated
// to every later call.
class Inbox {
 public:
  using Inserter = std::function<absl::Status(absl::string_view keys)>;

  // A longer queue lets the round's threads go longer between calls of InsertQueued(). It stays
  // small because no memory budget counts it.
  static constexpr size_t kMostQueuedBytes = size_t{4} << 20;

  Inbox(Cores& intake, Inserter insert);

  // A sender is named by its seat. It gets one link, and the two calls below need it.
  absl::Status OpenLink(int sender);

  // Numbers count from 1. A repeat is ignored, and a gap is Internal.
  absl::Status Deliver(int sender, uint64_t number, std::string keys);

  // Waits until the sender's parcels are in. Internal unless `last_number` was its last.
  absl::Status Flush(int sender, uint64_t last_number);

  // Between BeginRound() and EndRound(), the round's threads call InsertQueued() now and then.
  void BeginRound();
  absl::Status InsertQueued();
  absl::Status EndRound();

 private:
  struct Sender {
    bool linked = false;
    uint64_t delivered = 0;
    uint64_t inserted = 0;
  };

  struct Parcel {
    int sender = 0;
    std::string keys;
  };

  void Insert(const Parcel& parcel, std::unique_lock<std::mutex>& lock);

  Cores& intake_;
  const Inserter insert_;

  std::mutex mutex_;
  std::condition_variable inserted_;
  std::map<int, Sender> senders_;
  std::deque<Parcel> queue_;
  size_t queued_bytes_ = 0;
  bool in_round_ = false;
  absl::Status failure_;
};

}  // namespace ice
