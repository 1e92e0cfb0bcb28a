#include "cli/remote/pool.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/remote/cluster_client.h"
#include "common/base/byte_size.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/cluster/rpc/caller.h"

namespace ice {
namespace {

using Json = nlohmann::ordered_json;

std::string FormatJson(const Json& list) {
  return list.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string TabulateWorkers(const std::vector<RollEntry>& roll) {
  int width = 6;
  for (const RollEntry& entry : roll) {
    width = std::max(width, static_cast<int>(entry.endpoint.ToString().size()));
  }
  std::string table = absl::StrFormat("%-*s  %-8s  %7s  %4s  %s\n", width, "WORKER", "VERSION",
                                      "THREADS", "JOBS", "MEMORY");
  for (const auto& [endpoint, info] : roll) {
    absl::StrAppendFormat(&table, "%-*s  ", width, endpoint.ToString());
    if (info.ok()) {
      absl::StrAppendFormat(&table, "%-8s  %7d  %4d  %s of %s\n", info->version, info->threads,
                            info->jobs, FormatByteSize(info->memory_used),
                            FormatByteSize(info->memory_limit));
    } else {
      absl::StrAppend(&table, "unusable: ", info.status().message(), "\n");
    }
  }
  return table;
}

std::string WorkersAsJson(const std::vector<RollEntry>& roll) {
  Json list = Json::array();
  for (const auto& [endpoint, info] : roll) {
    Json& worker = list.emplace_back(Json{{"address", endpoint.ToString()}, {"usable", info.ok()}});
    worker.update(info.ok() ? Json{{"version", info->version},
                                   {"threads", info->threads},
                                   {"jobs", info->jobs},
                                   {"memory_used", info->memory_used},
                                   {"memory_limit", info->memory_limit}}
                            : Json{{"problem", std::string(info.status().message())}});
  }
  return FormatJson(list);
}

std::string ClientOf(const v1::JobListing& job) {
  return absl::StrCat(job.user(), "@", job.host());
}
std::string WorkOf(const v1::JobListing& job) {
  return absl::StrCat(job.kind(), " ", job.subject());
}

std::string TabulateJobs(const v1::JobList& list) {
  int client_width = 6;
  int work_width = 4;
  for (const v1::JobListing& job : list.jobs()) {
    client_width = std::max(client_width, static_cast<int>(ClientOf(job).size()));
    work_width = std::max(work_width, static_cast<int>(WorkOf(job).size()));
  }
  constexpr absl::string_view kRow = "%-8s  %-*s  %9s  %-*s  %s\n";
  std::string table =
      absl::StrFormat(kRow, "JOB", client_width, "CLIENT", "AGE", work_width, "KIND", "PROGRESS");
  for (const v1::JobListing& job : list.jobs()) {
    absl::StrAppendFormat(&table, kRow, absl::StrCat(job.id()), client_width, ClientOf(job),
                          absl::FormatDuration(absl::Seconds(std::ceil(job.age_seconds()))),
                          work_width, WorkOf(job), job.progress());
  }
  return table;
}

std::string JobsAsJson(const v1::JobList& jobs) {
  Json list = Json::array();
  for (const v1::JobListing& job : jobs.jobs()) {
    list.push_back({{"id", job.id()},
                    {"user", job.user()},
                    {"host", job.host()},
                    {"age_seconds", std::round(job.age_seconds() * 1000) / 1000},
                    {"kind", job.kind()},
                    {"subject", job.subject()},
                    {"progress", job.progress()}});
  }
  return FormatJson(list);
}

}  // namespace

absl::Status PrintWorkers(const ClusterSettings& cluster, const Access& access, bool json) {
  ICE_ASSIGN_OR_RETURN(const std::vector<RollEntry> roll, ListPool(cluster, access));
  ICE_RETURN_IF_ERROR(Print(json ? WorkersAsJson(roll) : TabulateWorkers(roll)));
  const bool usable = std::ranges::any_of(roll, [](const auto& entry) { return entry.info.ok(); });
  return usable ? absl::OkStatus() : absl::UnavailableError("no usable worker");
}

absl::Status PrintJobs(const ClusterSettings& cluster, const Access& access, bool json) {
  ICE_ASSIGN_OR_RETURN(const v1::JobList jobs, QueryJobs(cluster, access, {}));
  return Print(json ? JobsAsJson(jobs) : TabulateJobs(jobs));
}

absl::Status CancelJob(const ClusterSettings& cluster, const Access& access, uint32_t id) {
  v1::JobQuery query;
  query.mutable_cancel()->set_id(id);
  query.mutable_cancel()->set_by(Caller::Self().ToString());
  ICE_ASSIGN_OR_RETURN(const v1::JobList cancelled, QueryJobs(cluster, access, query));
  if (cancelled.jobs().empty()) {
    return absl::NotFoundError(absl::StrCat("no job ", id, " is running; see 'ice jobs'"));
  }
  const v1::JobListing& job = cancelled.jobs(0);
  return Print(absl::StrCat("cancelled job ", id, " of ", ClientOf(job), ": ", WorkOf(job), "\n"));
}

}  // namespace ice
