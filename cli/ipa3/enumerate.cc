#include "cli/ipa3/enumerate.h"

#include <unistd.h>

#include <chrono>
#include <map>
#include <memory>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/ipa3/gather.h"
#include "cli/ipa3/list_file.h"
#include "cli/ipa3/progress_meter.h"
#include "common/base/output.h"
#include "common/base/status_macros.h"
#include "common/polyomino/farm/saved_work.h"
#include "common/polyomino/farm/table_fork.h"
#include "common/program/report.h"
#include "common/program/time_limit.h"

namespace ice::polyomino {
namespace {

// One number, the lines of an OEIS b-file, or tab-separated columns under a header.
std::string FormatCounts(const Options& options, const Table& table) {
  const bool header = options.columns.size() > 1;
  std::string text;
  if (header) {
    text = "n";
    for (const NamedColumn& named : options.columns) absl::StrAppend(&text, "\t", named.name);
    text += "\n";
  }
  for (int size = options.query.smallest; size <= options.query.size; ++size) {
    if (header || options.range) absl::StrAppend(&text, size, header ? "\t" : " ");
    for (const NamedColumn& named : options.columns) {
      absl::StrAppend(&text, table.Format(named.column, size), "\t");
    }
    text.back() = '\n';
  }
  return text;
}

// One run of generate or count: prints or adds up the deliveries, saves them if asked, and keeps
// the user informed.
class PieceCommand {
 public:
  explicit PieceCommand(const Options& options)
      : options_(options),
        formatter_(
            Formatter::For(options.format, options.query.size, [this](absl::string_view text) {
              if (output_on_terminal_) ProgressLine::Erase();
              return list_file_ ? list_file_->Print(text) : Print(text);
            })) {}

  absl::Status Run() {
    if (options_.spill_folder) {
      ICE_ASSIGN_OR_RETURN(spill_, SpillFile::Create(*options_.spill_folder));
    }
    const std::optional<CheckpointSettings> settings = options_.checkpoint.Settings();
    absl::Status status = settings ? RunSaving(*settings) : RunOnce();
    ProgressLine::Erase();
    if (status.ok()) {
      status = lists() ? formatter_->Finish() : Print(FormatCounts(options_, delivered_.table));
    }
    if (status.ok() && saved_) status = SyncOutput();
    if (status.ok() && saved_) saved_->checkpoint().Remove();
    if (options_.stats) PrintToStderr(Stats());
    return status;
  }

 private:
  using Clock = std::chrono::steady_clock;

  bool lists() const { return options_.query.goal == Goal::kList; }

  absl::Status RunOnce() {
    const TimeLimitBackstop backstop(kProgram, options_.limits.time_limit);
    KeepStatsReady();
    return GatherRest({});
  }

  absl::Status RunSaving(const CheckpointSettings& settings) {
    ICE_RETURN_IF_ERROR(Resume(settings));
    const auto save_rest = [this](const absl::Status& why) {
      if (!sound_) return why;
      // A count that was refused leaves the folder free for a smaller one.
      const bool begun = lists() || !delivered_.last_seed.empty() || saved_->HoldsSweep();
      if (absl::IsResourceExhausted(why) && !begun) saved_->checkpoint().Remove();
      return unsaved_ ? Save() : absl::OkStatus();
    };
    return GatherRest({.file = &saved_->checkpoint(),
                       .snapshots = sweeps_ ? saved_.get() : nullptr,
                       .save_rest = save_rest});
  }

  absl::Status Resume(const CheckpointSettings& settings) {
    if (lists()) {
      ICE_ASSIGN_OR_RETURN(list_file_, ListFile::Open());
    }
    ICE_ASSIGN_OR_RETURN(saved_, SavedWork::Open(settings, options_.query, options_.slice,
                                                 static_cast<uint64_t>(options_.format)));
    bool resumes = saved_->checkpoint().saved();
    if (resumes && lists()) {
      ICE_ASSIGN_OR_RETURN(resumes, list_file_->Resume(saved_->note()));
      if (!resumes) Tell(kProgram, "warning: the file is empty, so the list starts again; use >>");
    }
    // A list must know where it began, and a folder that cannot be written to should fail now.
    if (!resumes) return Save();
    delivered_ = saved_->delivered();
    meter_.Skip(delivered_.progress);

    // A list's bookmark must tell whether this run's messages go to its file.
    return lists() ? Save() : absl::OkStatus();
  }

  absl::Status Save() {
    unsaved_ = false;
    const absl::StatusOr<std::string> note = lists() ? list_file_->Bookmark() : std::string();
    absl::Status status = note.ok() ? saved_->PutDelivered(delivered_, *note) : note.status();
    if (status.ok()) status = saved_->checkpoint().Sync();
    sound_ = status.ok();
    return status;
  }

  absl::Status GatherRest(const JobCheckpoint& checkpoint) {
    MemoryBudget memory(sweeps_ ? options_.limits.MemoryLimit() : MemoryBudget::kUnlimited);
    const Limits limits = {options_.limits.Threads(), options_.limits.DeadlineFromNow(), &memory};
    const GrowOptions growing = {
        .on_progress = [this](const SweepProgress& progress) { meter_.Note(progress); },
        .spill = spill_.get(),
        .snapshots = checkpoint.snapshots};
    return Gather({options_.query, options_.slice, delivered_.last_seed}, options_.cluster, limits,
                  growing, std::bind_front(&PieceCommand::Take, this), checkpoint);
  }

  absl::Status Take(const Delivery& delivery) {
    ++batches_[delivery.result.worker];
    if (absl::Status printed = formatter_->Add(delivery.result.squares); !printed.ok()) {
      sound_ = false;
      return printed;
    }
    delivered_.Add(options_.query, delivery);
    unsaved_ = true;
    KeepStatsReady();
    meter_.Note(delivery, lists() ? std::optional(delivered_.listed) : std::nullopt);
    if (!saved_) return absl::OkStatus();

    // The next sweep's snapshot replaces this one's, so what this one has counted must be there
    // first.
    const bool after_sweep =
        sweeps_ && KindOf(options_.query, delivery.last_seed) == SeedKind::kSweep;
    if (saved_->checkpoint().Due()) return Save();
    return after_sweep ? saved_->PutDelivered(delivered_, "") : absl::OkStatus();
  }

  // For the time limit, which may end the process at any moment.
  void KeepStatsReady() const {
    if (options_.stats) TimeLimitBackstop::SetLastWords(Stats());
  }

  std::string Stats() const {
    std::string text = absl::StrFormat(
        "pieces: %s\nseconds: %.3f\n",
        lists() ? absl::StrCat(delivered_.listed)
                : delivered_.table.Format(options_.columns.front().column, options_.query.size),
        std::chrono::duration<double>(Clock::now() - start_).count());
    for (const auto& [worker, batches] : batches_) {
      absl::StrAppendFormat(&text, "batches on %s: %d\n", worker.empty() ? "this machine" : worker,
                            batches);
    }
    return text;
  }

  const Options& options_;
  const bool sweeps_ = HasSweeps(options_.query);
  const Clock::time_point start_ = Clock::now();
  const bool output_on_terminal_ = isatty(STDOUT_FILENO) != 0;
  const std::unique_ptr<Formatter> formatter_;
  ProgressMeter meter_{options_.query, options_.slice, options_.progress};
  std::map<std::string, uint64_t> batches_;  // By worker.
  Delivered delivered_;
  std::unique_ptr<SpillFile> spill_;
  std::unique_ptr<SavedWork> saved_;
  std::optional<ListFile> list_file_;  // For a list with a checkpoint.
  bool unsaved_ = false;               // Whether there are deliveries that the checkpoint lacks.
  bool sound_ = true;                  // Whether the output and the checkpoint have worked.
};

}  // namespace

absl::Status Enumerate(const Options& options) { return PieceCommand(options).Run(); }

}  // namespace ice::polyomino
