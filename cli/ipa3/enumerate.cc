#include "cli/ipa3/enumerate.h"

#include <unistd.h>

#include <chrono>

#include "absl/strings/str_format.h"
#include "cli/common/progress_line.h"
#include "cli/common/time_limit.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/polyomino/farm.h"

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

// Prints or adds up the deliveries of one job, and keeps the user informed.
class Barn {
 public:
  explicit Barn(const Options& options)
      : options_(options),
        printer_(Printer::For(options.format, options.job.size, [this](absl::string_view text) {
          if (output_on_terminal_) ProgressLine::Erase();
          return Print(text);
        })) {}

  absl::Status Store(const Delivery& delivery) {
    ++batches_;
    if (__builtin_add_overflow(tally_, delivery.harvest.tally, &tally_)) {
      return absl::InternalError("the count does not fit 64 bits");
    }
    listed_ += delivery.harvest.squares.size() / options_.job.size;
    ICE_RETURN_IF_ERROR(printer_->Add(delivery.harvest.squares));
    if (delivery.progress > 0) {
      progress_.Update(absl::StrFormat("%s pieces, %.1f%%, about %s left", WithCommas(Pieces()),
                                       100 * delivery.progress,
                                       Roughly(Seconds() * (1 / delivery.progress - 1))));
    }
    return absl::OkStatus();
  }

  absl::Status Finish() {
    ProgressLine::Erase();
    ICE_RETURN_IF_ERROR(options_.job.goal == Goal::kList
                            ? printer_->Finish()
                            : Print(FormatCount(tally_, options_.job.kind) + "\n"));
    if (options_.stats) {
      PrintToStderr(absl::StrFormat("pieces: %d\nbatches: %d\nseconds: %.3f\n", Pieces(), batches_,
                                    Seconds()));
    }
    return absl::OkStatus();
  }

 private:
  using Clock = std::chrono::steady_clock;

  uint64_t Pieces() const { return listed_ + tally_ / GroupOf(options_.job.kind).size(); }
  double Seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  const Options& options_;
  const Clock::time_point start_ = Clock::now();
  const bool output_on_terminal_ = isatty(STDOUT_FILENO) != 0;
  const std::unique_ptr<Printer> printer_;
  ProgressLine progress_{options_.progress};
  uint64_t batches_ = 0;
  uint64_t tally_ = 0;
  uint64_t listed_ = 0;
};

absl::Status Gather(const Options& options, Barn& barn) {
  const TimeLimitBackstop backstop(kProgram, options.limits.time_limit);
  const Limits limits = {.threads = options.limits.Threads(),
                         .deadline = options.limits.DeadlineFromNow()};
  return RunLocalFarm({options.job, options.part}, limits, std::bind_front(&Barn::Store, &barn));
}

}  // namespace

absl::Status Enumerate(const Options& options) {
  Barn barn(options);
  ICE_RETURN_IF_ERROR(Gather(options, barn));
  return barn.Finish();
}

}  // namespace ice::polyomino
