#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "common/cluster/net/access.h"
#include "common/cluster/net/endpoint.h"

namespace ice {

// One host's calls of Worker.Link to the other hosts of an epoch. It numbers their parcels.
//
// A link is never mended: once one has failed, the epoch cannot go on. Send() is thread-safe, and
// the other calls overlap with nothing.
class PeerLinks {
 public:
  // A stop request cancels every link.
  PeerLinks(const Access& access, std::stop_token stop);
  ~PeerLinks();

  // Tries at once all of `peers` that have been added since the last call, but for the own seat and
  // the vacant ones, and returns the first failure.
  absl::Status Connect(uint64_t epoch, int own_seat,
                       std::span<const std::optional<Endpoint>> peers);

  // Blocks while the receiver is behind.
  absl::Status Send(int seat, std::string keys);

  // Waits until every parcel that was sent has been inserted.
  absl::Status Flush();

  int seats() const { return static_cast<int>(links_.size()); }
  std::vector<int> BrokenSeats() const;
  std::optional<int> SeatThatFailedWith(const absl::Status& failure) const;
  void DropBroken();
  int64_t bytes_sent() const { return bytes_sent_; }

 private:
  class Link;

  const Access& access_;
  const std::stop_token stop_;
  std::vector<std::unique_ptr<Link>> links_;  // By seat. Null for the own and the vacant ones.
  std::atomic<int64_t> bytes_sent_ = 0;
};

}  // namespace ice
