#include "common/base/machine.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace ice {
namespace {

// Version 1 of the control groups writes a number near 2^63 for no limit.
constexpr uint64_t kNoLimit = std::numeric_limits<int64_t>::max() / 2;

// The words of a small kernel file; none when it cannot be read.
std::vector<std::string> WordsOf(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return {};
  std::array<char, 8192> text;
  const ssize_t size = std::max<ssize_t>(read(file, text.data(), text.size()), 0);
  close(file);
  return absl::StrSplit(absl::string_view(text.data(), size), absl::ByAnyChar(" \t\n"),
                        absl::SkipEmpty());
}

// The kernel writes "max" or -1 for no limit. Both read as no number.
std::optional<uint64_t> NumberAt(const std::vector<std::string>& words, size_t index) {
  uint64_t number = 0;
  if (index < words.size() && absl::SimpleAtoi(words[index], &number)) return number;
  return std::nullopt;
}

std::optional<uint64_t> NumberIn(const std::string& path) { return NumberAt(WordsOf(path), 0); }

std::optional<uint64_t> NumberAfter(absl::string_view label,
                                    const std::vector<std::string>& words) {
  return NumberAt(words, std::ranges::find(words, label) - words.begin() + 1);
}

struct ControlGroup {
  std::string folder;
  bool unified;  // Version 2, whose files have other names.
};

// Every group that limits this process's use of `controller`: its own, and their ancestors.
std::vector<ControlGroup> ControlGroups(const std::string& root, absl::string_view controller) {
  std::vector<ControlGroup> groups;
  for (const std::string& line : WordsOf(root + "/proc/self/cgroup")) {
    const std::vector<absl::string_view> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    const bool unified = fields[1].empty();
    const std::vector<absl::string_view> controllers = absl::StrSplit(fields[1], ',');
    if (!unified && std::ranges::count(controllers, controller) == 0) continue;
    std::string folder = absl::StrCat(root, "/sys/fs/cgroup/", fields[1], "/");
    groups.push_back({folder, unified});
    for (const absl::string_view name : absl::StrSplit(fields[2], '/', absl::SkipEmpty())) {
      absl::StrAppend(&folder, name, "/");
      groups.push_back({folder, unified});
    }
  }
  return groups;
}

}  // namespace

int AvailableCores(const std::string& root) {
  cpu_set_t mask;
  uint64_t cores = sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask)
                                                                 : sysconf(_SC_NPROCESSORS_ONLN);
  for (const auto& [folder, unified] : ControlGroups(root, "cpu")) {
    const auto words = WordsOf(folder + (unified ? "cpu.max" : "cpu.cfs_quota_us"));
    const auto quota = NumberAt(words, 0);
    if (!quota) continue;
    const auto period = unified ? NumberAt(words, 1) : NumberIn(folder + "cpu.cfs_period_us");
    if (period && *period > 0) cores = std::min(cores, (*quota + *period - 1) / *period);
  }
  return std::max(1, static_cast<int>(cores));
}

int CountOwnThreads() {
  return static_cast<int>(NumberAfter("Threads:", WordsOf("/proc/self/status")).value_or(1));
}

int MostFurtherThreads(const std::string& root) {
  constexpr uint64_t kMostProcessIds = 1 << 22;
  rlimit limit = {.rlim_cur = RLIM_INFINITY, .rlim_max = RLIM_INFINITY};
  getrlimit(RLIMIT_NPROC, &limit);
  uint64_t threads = std::min<uint64_t>(limit.rlim_cur, kMostProcessIds);
  for (const ControlGroup& group : ControlGroups(root, "pids")) {
    const uint64_t most = NumberIn(group.folder + "pids.max").value_or(kNoLimit);
    const uint64_t used = NumberIn(group.folder + "pids.current").value_or(0);
    threads = std::min(threads, most - std::min(most, used));
  }
  return static_cast<int>(threads);
}

std::optional<size_t> AddressSpaceLeft() {
  std::optional<size_t> least;
  for (const auto& [resource, label] :
       {std::pair(RLIMIT_AS, "VmSize:"), {RLIMIT_DATA, "VmData:"}}) {
    rlimit limit = {};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const size_t used = NumberAfter(label, WordsOf("/proc/self/status")).value_or(0) * 1024;
    const size_t left = limit.rlim_cur - std::min<size_t>(limit.rlim_cur, used);
    least = std::min(least.value_or(left), left);
  }
  return least;
}

size_t AvailableMemory(const std::string& root) {
  const auto free_kibibytes = NumberAfter("MemAvailable:", WordsOf(root + "/proc/meminfo"));
  uint64_t bytes =
      free_kibibytes ? *free_kibibytes * 1024 : sysconf(_SC_AVPHYS_PAGES) * sysconf(_SC_PAGESIZE);
  for (const auto& [folder, unified] : ControlGroups(root, "memory")) {
    uint64_t limit =
        NumberIn(folder + (unified ? "memory.max" : "memory.limit_in_bytes")).value_or(kNoLimit);
    // Past memory.high a process is not killed, but slowed until it is of no use.
    if (unified) limit = std::min(limit, NumberIn(folder + "memory.high").value_or(kNoLimit));
    if (limit >= kNoLimit) continue;
    // Cached files do not count as used, since the kernel drops them on demand. It cannot drop
    // tmpfs and shared memory.
    const std::vector<std::string> usage = WordsOf(folder + "memory.stat");
    const uint64_t used = NumberAfter(unified ? "anon" : "total_rss", usage).value_or(0) +
                          NumberAfter(unified ? "shmem" : "total_shmem", usage).value_or(0);
    bytes = std::min(bytes, limit - std::min(limit, used));
  }
  return std::min(bytes, AddressSpaceLeft().value_or(bytes));
}

// The rest is for what no budget counts, and for the machine's other users.
size_t DefaultMemoryLimit() { return AvailableMemory() / 4 * 3; }

}  // namespace ice
