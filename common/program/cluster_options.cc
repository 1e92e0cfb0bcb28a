#include "common/program/cluster_options.h"

#include <algorithm>
#include <array>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace ice {
namespace {

constexpr std::array<absl::string_view, 6> kLogLevels = {"trace", "debug", "info",
                                                         "warn",  "error", "off"};
constexpr double kShortestPeerTimeout = 0.1;
constexpr double kLongestPeerTimeout = 3600;

absl::StatusOr<std::string> ParseLogLevel(absl::string_view text) {
  if (std::ranges::count(kLogLevels, text) > 0) return std::string(text);
  return absl::InvalidArgumentError(
      absl::StrCat("'", text, "' is not one of ", absl::StrJoin(kLogLevels, ", ")));
}

absl::StatusOr<absl::Duration> ParsePeerTimeout(absl::string_view text) {
  absl::StatusOr<absl::Duration> time = ParseTime(text);
  if (time.ok() && *time >= absl::Seconds(kShortestPeerTimeout) &&
      *time <= absl::Seconds(kLongestPeerTimeout)) {
    return time;
  }
  return absl::InvalidArgumentError(absl::StrCat("'", text, "' is not from ", kShortestPeerTimeout,
                                                 " to ", kLongestPeerTimeout, " seconds"));
}

}  // namespace

void AddConnectionOptions(Command command, ConnectionFlags& flags) {
  command.BeginGroup("Connections");
  command.AddFlag("--insecure", "Use no token, and no TLS unless a --tls option asks",
                  flags.insecure);
  command.AddOption("--tls-ca", "FILE",
                    "Trust this authority, not the token's (default: ICE_TLS_CA)",
                    StoreText(flags.tls_ca));
  command.AddOption("--tls-cert", "FILE", "A daemon's TLS certificate (default: ICE_TLS_CERT)",
                    StoreText(flags.tls_cert));
  command.AddOption("--tls-key", "FILE", "That certificate's key (default: ICE_TLS_KEY)",
                    StoreText(flags.tls_key));
  command.AddOption("--peer-timeout", "TIME", "Give up on a silent peer after (default: 5s)",
                    StoreParsed(flags.peer_timeout, ParsePeerTimeout));
  command.AddOption("--log-level", "LEVEL", "trace, debug, info, warn, error or off",
                    StoreParsed(flags.log_level, ParseLogLevel));
}

void AddClusterOptions(Command command, ClusterFlags& flags) {
  command.BeginGroup("Cluster");
  command.AddOption("--workers", "HOST:PORT,...",
                    "Use these workers (default: ICE_WORKERS, or ~/.config/ice/workers)",
                    StoreText(flags.workers));
  command.AddOption("--coordinator", "HOST:PORT",
                    "Use this coordinator's workers (default: ICE_COORDINATOR)",
                    StoreText(flags.coordinator));
  command.AddFlag("--local", "Use this machine only", flags.local);
  command.AddFlag("--require-cluster", "Use the workers only, and fail without them",
                  flags.require_cluster);
  AddConnectionOptions(command, flags.connection);
  command.Hide("--tls-cert");
  command.Hide("--tls-key");
}

void AddDaemonOptions(Command command, int default_port, DaemonFlags& flags) {
  command.AddOption("--listen", "[HOST:PORT]",
                    absl::StrCat("Serve here; port 0 picks a free one (default: all interfaces, ",
                                 default_port, ")"),
                    StoreText(flags.listen));
  command.AddOption("--check", "[HOST:PORT]",
                    "Only ask a daemon whether it is serving: status 0 if so, else 4",
                    StoreText(flags.check));
}

}  // namespace ice
