#include "common/rpc/log.h"

#include <algorithm>
#include <memory>

#include "absl/strings/ascii.h"
#include "spdlog/logger.h"
#include "spdlog/sinks/stdout_sinks.h"

namespace ice {
namespace {

static_assert(static_cast<int>(LogLevel::kTrace) == spdlog::level::trace &&
              static_cast<int>(LogLevel::kError) == spdlog::level::err);

// Never freed: gRPC's threads may log while the process exits.
spdlog::logger* logger = nullptr;

}  // namespace

void StartLog(const std::string& program, const std::string& level) {
  if (level == "off") return;
  logger = new spdlog::logger(program, std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger->set_pattern("%Y-%m-%d %H:%M:%S.%e %n %l: %v");
  logger->set_level(spdlog::level::from_str(level));
}

void LogLine(LogLevel level, absl::string_view line) {
  if (logger == nullptr) return;
  std::string text(line);
  std::ranges::replace_if(text, absl::ascii_iscntrl, '?');
  logger->log(static_cast<spdlog::level::level_enum>(level), spdlog::string_view_t(text));
}

}  // namespace ice
