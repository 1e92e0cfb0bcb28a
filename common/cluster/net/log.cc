#include "common/cluster/net/log.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <semaphore>
#include <system_error>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "common/base/output.h"
#include "spdlog/async.h"
#include "spdlog/details/null_mutex.h"
#include "spdlog/logger.h"
#include "spdlog/sinks/base_sink.h"
#include "spdlog/sinks/stdout_sinks.h"

namespace ice {
namespace {

static_assert(static_cast<int>(LogLevel::kTrace) == spdlog::level::trace &&
              static_cast<int>(LogLevel::kError) == spdlog::level::err);

// The lines that may wait for a slow reader of the log. Each takes some 400 bytes.
constexpr size_t kMostWaitingLines = 2048;

constexpr std::chrono::milliseconds kFlushPatience{200};

// Standard error, for the thread of `queue`. It holds no lock that a write could keep from others.
class BackgroundSink : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
 public:
  explicit BackgroundSink(std::shared_ptr<spdlog::details::thread_pool> queue)
      : queue_(std::move(queue)) {}

  void AwaitFlush() { std::ignore = flushed_.try_acquire_for(kFlushPatience); }

 private:
  void sink_it_(const spdlog::details::log_msg& message) override {
    if (const size_t dropped = queue_->overrun_counter(); dropped > reported_) {
      const std::string notice =
          absl::StrCat(dropped - reported_, " lines were dropped: the log was not read in time");
      Write({message.logger_name, spdlog::level::warn, notice});
      reported_ = dropped;
    }
    Write(message);
  }

  void flush_() override { flushed_.release(); }

  void Write(const spdlog::details::log_msg& message) {
    spdlog::memory_buf_t line;
    formatter_->format(message, line);
    PrintToStderr({line.data(), line.size()});
  }

  const std::shared_ptr<spdlog::details::thread_pool> queue_;
  size_t reported_ = 0;
  std::counting_semaphore<> flushed_{0};
};

// Never freed: gRPC's threads may log while the process exits.
spdlog::logger* logger = nullptr;
BackgroundSink* background_sink = nullptr;

void UseLogger(std::shared_ptr<spdlog::logger> chosen, const std::string& level) {
  static auto& owner = *new std::shared_ptr<spdlog::logger>;
  owner = std::move(chosen);
  logger = owner.get();
  logger->set_pattern("%Y-%m-%d %H:%M:%S.%e %n %l: %v");
  logger->set_level(spdlog::level::from_str(level));
}

}  // namespace

void StartLog(const std::string& program, const std::string& level) {
  if (level == "off") return;
  const auto sink = std::make_shared<spdlog::sinks::stderr_sink_mt>();
  UseLogger(std::make_shared<spdlog::logger>(program, sink), level);
}

absl::Status StartBackgroundLog(const std::string& program, const std::string& level) {
  if (level == "off") return absl::OkStatus();
  std::shared_ptr<spdlog::details::thread_pool> queue;
  try {
    queue = std::make_shared<spdlog::details::thread_pool>(kMostWaitingLines, /*threads_n=*/1);
  } catch (const std::system_error& error) {
    return absl::ResourceExhaustedError(absl::StrCat("cannot start a thread: ", error.what()));
  }
  const auto sink = std::make_shared<BackgroundSink>(queue);
  background_sink = sink.get();
  UseLogger(std::make_shared<spdlog::async_logger>(program, sink, queue,
                                                   spdlog::async_overflow_policy::overrun_oldest),
            level);
  return absl::OkStatus();
}

void FlushLog() {
  if (background_sink == nullptr) return;
  logger->flush();
  background_sink->AwaitFlush();
}

void LogLine(LogLevel level, absl::string_view line) {
  if (logger == nullptr) return;
  std::string text(line);
  std::ranges::replace_if(text, absl::ascii_iscntrl, '?');
  logger->log(static_cast<spdlog::level::level_enum>(level), spdlog::string_view_t(text));
}

}  // namespace ice
