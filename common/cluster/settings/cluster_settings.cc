#include "common/cluster/settings/cluster_settings.h"

#include "absl/strings/escaping.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/base/status_macros.h"
#include "common/cluster/settings/settings_file.h"

namespace ice {
namespace {

// The addresses that one flag, variable or file gives.
struct NamedAddresses {
  std::string source;
  std::vector<Address> addresses = {};
};

absl::Status AddAddresses(absl::string_view text, int default_port, absl::string_view place,
                          NamedAddresses& named) {
  const absl::StatusOr<std::vector<Address>> more = ParseAddresses(text, default_port);
  if (!more.ok()) {
    return absl::InvalidArgumentError(absl::StrCat(place, ": ", more.status().message()));
  }
  named.addresses.insert(named.addresses.end(), more->begin(), more->end());
  return absl::OkStatus();
}

absl::StatusOr<NamedAddresses> FromFlag(const char* name, const std::optional<std::string>& text,
                                        int default_port) {
  NamedAddresses named = {.source = name};
  if (!text) return named;
  ICE_RETURN_IF_ERROR(AddAddresses(*text, default_port, name, named));
  if (named.addresses.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(name, " needs an address"));
  }
  return named;
}

absl::StatusOr<NamedAddresses> FromVariable(const char* name, int default_port) {
  NamedAddresses named = {.source = name};
  ICE_RETURN_IF_ERROR(AddAddresses(EnvironmentValue(name), default_port, name, named));
  return named;
}

absl::StatusOr<NamedAddresses> FromFile(const char* name, int default_port) {
  NamedAddresses named = {.source = SettingsPath(name)};
  const absl::StatusOr<std::string> text = ReadSettingsFile(named.source);
  if (absl::IsNotFound(text.status())) return named;
  ICE_RETURN_IF_ERROR(text.status());
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(*text, '\n')) {
    ICE_RETURN_IF_ERROR(AddAddresses(line.substr(0, line.find('#')), default_port,
                                     absl::StrCat(named.source, ", line ", ++number), named));
  }
  return named;
}

absl::StatusOr<ClusterSettings> OneOf(const absl::StatusOr<NamedAddresses>& workers,
                                      const absl::StatusOr<NamedAddresses>& coordinator) {
  ICE_RETURN_IF_ERROR(workers.status());
  ICE_RETURN_IF_ERROR(coordinator.status());
  if (coordinator->addresses.empty()) return ClusterSettings{.workers = workers->addresses};
  if (!workers->addresses.empty()) {
    return absl::InvalidArgumentError(absl::StrCat(workers->source, " and ", coordinator->source,
                                                   " both name a cluster; keep one of them"));
  }
  if (coordinator->addresses.size() > 1) {
    return absl::InvalidArgumentError(
        absl::StrCat(coordinator->source, " names more than one coordinator"));
  }
  return ClusterSettings{.coordinator = coordinator->addresses.front()};
}

absl::StatusOr<ClusterSettings> FromFlagsOrEnvironment(const ClusterFlags& flags) {
  if (flags.local && flags.require_cluster) {
    return absl::InvalidArgumentError("--local and --require-cluster exclude each other");
  }
  ICE_ASSIGN_OR_RETURN(ClusterSettings settings,
                       OneOf(FromFlag("--workers", flags.workers, kWorkerPort),
                             FromFlag("--coordinator", flags.coordinator, kCoordinatorPort)));
  if (flags.local) return ClusterSettings{};
  if (settings.empty()) {
    ICE_ASSIGN_OR_RETURN(settings, OneOf(FromVariable("ICE_WORKERS", kWorkerPort),
                                         FromVariable("ICE_COORDINATOR", kCoordinatorPort)));
  }
  ICE_RETURN_IF_ERROR(LoadSpreadAfter(settings));
  return settings;
}

}  // namespace

absl::Status CheckClusterFlags(const ClusterFlags& flags) {
  return FromFlagsOrEnvironment(flags).status();
}

absl::StatusOr<ClusterSettings> LoadClusterSettings(const ClusterFlags& flags) {
  ICE_ASSIGN_OR_RETURN(ClusterSettings settings, FromFlagsOrEnvironment(flags));
  if (settings.empty() && !flags.local) {
    ICE_ASSIGN_OR_RETURN(
        const ClusterSettings files,
        OneOf(FromFile("workers", kWorkerPort), FromFile("coordinator", kCoordinatorPort)));
    settings.workers = files.workers;
    settings.coordinator = files.coordinator;
  }
  settings.connection = flags.connection;
  return settings;
}

absl::Status LoadSpreadAfter(ClusterSettings& settings) {
  const std::string text = EnvironmentValue("ICE_SPREAD_AFTER");
  if (text.empty()) return absl::OkStatus();
  if (double seconds = 0; absl::SimpleAtod(text, &seconds) && seconds >= 0) {
    settings.spread_after = absl::Seconds(seconds);
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrCat("ICE_SPREAD_AFTER: '", absl::CHexEscape(text),
                                                 "' is not a number of seconds, such as 0 or 0.5"));
}

std::string HowToNameACluster() {
  const std::string path = SettingsPath("workers");
  return absl::StrCat("no workers are named: use --workers, --coordinator, ICE_WORKERS or ",
                      path.empty() ? "ICE_COORDINATOR" : path);
}

}  // namespace ice
