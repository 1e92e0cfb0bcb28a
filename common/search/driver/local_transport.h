#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "common/base/limits.h"
#include "common/base/status_macros.h"
#include "common/search/host/partitioned_host.h"
#include "common/search/host/transport.h"

namespace ice {

// The transport to a sole host in this process.
class LocalTransport final : public SearchTransport {
 public:
  // Keeps a reference to `limits`.
  LocalTransport(std::unique_ptr<PartitionedHost> host, const Limits& limits)
      : host_(std::move(host)), limits_(limits) {}

  int hosts() const override { return 1; }

  absl::Status Place(const Placement& placement) override { return host_->Place(placement); }

  absl::Status Import(int /*host*/, absl::string_view shard) override {
    return host_->Import(shard, nullptr);
  }

  absl::StatusOr<std::vector<HostReport>> RunRound(std::span<const RoundOrder> orders) override {
    std::vector<HostReport> reports(1);
    ICE_ASSIGN_OR_RETURN(reports.front(), host_->Play(orders.front(), limits_, nullptr));
    return reports;
  }

  absl::StatusOr<std::vector<Stamp>> Lookup(int /*host*/, Side side,
                                            absl::string_view keys) override {
    return host_->Lookup(side, keys);
  }

  absl::Status Export(Selection selection, ShardSink sink) override {
    return host_->Export(selection, sink);
  }

 private:
  const std::unique_ptr<PartitionedHost> host_;
  const Limits& limits_;
};

}  // namespace ice
