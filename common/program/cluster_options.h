// The options of every program that talks to the cluster.

#pragma once

#include "common/cluster/settings/cluster_settings.h"
#include "common/program/command_line.h"

namespace ice {

// --insecure, --tls-*, --peer-timeout and --log-level. Begins a group of the help.
void AddConnectionOptions(Command command, ConnectionFlags& flags);

// A client's --workers, --coordinator, --local and --require-cluster, and then the above.
void AddClusterOptions(Command command, ClusterFlags& flags);

// A daemon's --listen and --check.
void AddDaemonOptions(Command command, int default_port, DaemonFlags& flags);

}  // namespace ice
