// The options of every program that talks to the cluster.

#pragma once

#include "common/command_line/command_line.h"
#include "common/settings/cluster_settings.h"

namespace ice {

// --insecure, --tls-*, --peer-timeout and --log-level. Begins a group of the help.
void AddConnectionOptions(Command command, ConnectionFlags& flags);

// A client's --workers, --coordinator, --local and --require-cluster, and then the above.
void AddClusterOptions(Command command, ClusterFlags& flags);

// A daemon's --listen and --check.
void AddDaemonOptions(Command command, int default_port, DaemonFlags& flags);

}  // namespace ice
