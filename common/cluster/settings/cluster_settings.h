// Which cluster a command uses, and how it talks to it. Each setting comes from the flags, or else
// the environment, or else the settings folder.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "common/cluster/settings/address.h"

namespace ice {

// What clients and daemons alike need to know about their connections.
struct ConnectionFlags {
  bool insecure = false;  // Neither send nor ask for a token, nor derive TLS from one.
  std::string tls_ca = {};
  std::string tls_cert = {};
  std::string tls_key = {};
  std::string log_level = {};  // Empty for the program's default.

  // The silence after which a peer counts as lost. Less frees a frozen job's workers sooner; more
  // forgives a slow network or a machine that swaps.
  absl::Duration peer_timeout = absl::Seconds(5);
};

// A client's flags, as they were typed.
struct ClusterFlags {
  std::optional<std::string> workers = {};
  std::optional<std::string> coordinator = {};
  bool local = false;
  bool require_cluster = false;
  ConnectionFlags connection = {};
};

// A daemon's flags, as they were typed.
struct DaemonFlags {
  std::optional<std::string> listen = {};
  std::optional<std::string> check = {};
  ConnectionFlags connection = {};
};

// Names workers or a coordinator, never both.
struct ClusterSettings {
  std::vector<Address> workers = {};
  std::optional<Address> coordinator = {};
  ConnectionFlags connection = {};

  // How long a search must have worked for each thread that it has, before it takes another worker.
  // Less shares a search sooner; more spares a small one the cost of many hosts. Zero takes every
  // worker at once.
  absl::Duration spread_after = absl::Milliseconds(100);

  bool empty() const { return workers.empty() && !coordinator; }
};

// InvalidArgument for any mistake in the flags or the environment. Opens no file, so it suits a
// command that may never need the cluster.
absl::Status CheckClusterFlags(const ClusterFlags& flags);

// Checks the flags, and reads the settings files unless something overrides them. The settings are
// empty under --local and when nothing names a cluster.
absl::StatusOr<ClusterSettings> LoadClusterSettings(const ClusterFlags& flags);

// Sets `settings.spread_after` from ICE_SPREAD_AFTER. InvalidArgument unless that is unset or a
// number of seconds.
absl::Status LoadSpreadAfter(ClusterSettings& settings);

// Tells the user the ways to name a cluster.
std::string HowToNameACluster();

}  // namespace ice
