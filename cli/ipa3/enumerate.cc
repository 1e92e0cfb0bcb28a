#include "cli/ipa3/enumerate.h"

#include <unistd.h>

#include <chrono>
#include <map>

#include "absl/strings/str_format.h"
#include "cli/ipa3/gather.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/command_line/progress_line.h"
#include "common/command_line/time_limit.h"

namespace ice::polyomino {
namespace {

// "40 s", "12 min" or "3.5 years": an estimate has no use for more digits.
std::string Roughly(double seconds) {
  constexpr double kMinute = 60;
  constexpr double kHour = 60 * kMinute;
  constexpr double kDay = 24 * kHour;
  constexpr double kYear = 365 * kDay;
  if (seconds < 2 * kMinute) return absl::StrFormat("%.0f s", seconds);
  if (seconds < 2 * kHour) return absl::StrFormat("%.0f min", seconds / kMinute);
  if (seconds < 2 * kDay) return absl::StrFormat("%.1f hours", seconds / kHour);
  if (seconds < 2 * kYear) return absl::StrFormat("%.0f days", seconds / kDay);
  return absl::StrFormat("%.1f years", seconds / kYear);
}

// Prints or adds up the deliveries of one query, and keeps the user informed.
class ResultWriter {
 public:
  explicit ResultWriter(const Options& options)
      : options_(options),
        printer_(Printer::For(options.format, options.query.size, [this](absl::string_view text) {
          if (output_on_terminal_) ProgressLine::Erase();
          return Print(text);
        })) {}

  absl::Status Store(const Delivery& delivery) {
    ++batches_[delivery.result.worker];
    if (__builtin_add_overflow(tally_, delivery.result.tally, &tally_)) {
      return absl::InternalError("the count does not fit 64 bits");
    }
    listed_ += delivery.result.squares.size() / options_.query.size;
    KeepStatsReady();
    ICE_RETURN_IF_ERROR(printer_->Add(delivery.result.squares));
    if (delivery.progress > 0) {
      progress_.Update(absl::StrFormat("%s pieces, %.1f%%, about %s left", WithCommas(Pieces()),
                                       100 * delivery.progress,
                                       Roughly(Seconds() * (1 / delivery.progress - 1))));
    }
    return absl::OkStatus();
  }

  absl::Status Finish() {
    ProgressLine::Erase();
    return options_.query.goal == Goal::kList
               ? printer_->Finish()
               : Print(FormatCount(tally_, options_.query.kind) + "\n");
  }

  // For the time limit, which may end the process at any moment.
  void KeepStatsReady() const {
    if (options_.stats) TimeLimitBackstop::SetLastWords(Stats());
  }

  void ReportStats() const {
    ProgressLine::Erase();
    if (options_.stats) PrintToStderr(Stats());
  }

 private:
  using Clock = std::chrono::steady_clock;

  uint64_t Pieces() const { return listed_ + tally_ / GroupOf(options_.query.kind).size(); }
  double Seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  std::string Stats() const {
    std::string text = absl::StrFormat("pieces: %d\nseconds: %.3f\n", Pieces(), Seconds());
    for (const auto& [worker, batches] : batches_) {
      absl::StrAppendFormat(&text, "batches on %s: %d\n", worker.empty() ? "this machine" : worker,
                            batches);
    }
    return text;
  }

  const Options& options_;
  const Clock::time_point start_ = Clock::now();
  const bool output_on_terminal_ = isatty(STDOUT_FILENO) != 0;
  const std::unique_ptr<Printer> printer_;
  ProgressLine progress_{options_.progress};
  std::map<std::string, uint64_t> batches_;  // By worker.
  uint64_t tally_ = 0;
  uint64_t listed_ = 0;
};

}  // namespace

absl::Status Enumerate(const Options& options) {
  ResultWriter writer(options);
  absl::Status status;
  {
    const TimeLimitBackstop backstop(kProgram, options.limits.time_limit);
    writer.KeepStatsReady();
    status = Gather(options, std::bind_front(&ResultWriter::Store, &writer));
  }
  if (status.ok()) status = writer.Finish();
  writer.ReportStats();
  return status;
}

}  // namespace ice::polyomino
