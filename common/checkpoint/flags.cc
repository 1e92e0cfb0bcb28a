#include "common/checkpoint/flags.h"

#include "absl/strings/str_cat.h"

namespace ice {

void CheckpointFlags::AddTo(Command command) {
  command.AddOption("--checkpoint", "DIR",
                    "Save the work in this folder, and carry on from what is there",
                    StoreFolder(folder));
  command.AddOption("--checkpoint-every", "TIME",
                    absl::StrCat("Work this long between two saves (default: ",
                                 absl::FormatDuration(CheckpointSettings::kDefaultInterval), ")"),
                    StoreParsed(interval, ParseTime));
}

absl::Status CheckpointFlags::Check() const {
  if (folder || !interval) return absl::OkStatus();
  return absl::InvalidArgumentError("--checkpoint-every needs --checkpoint");
}

std::optional<CheckpointSettings> CheckpointFlags::Settings() const {
  if (!folder) return std::nullopt;
  return CheckpointSettings{*folder, interval.value_or(CheckpointSettings::kDefaultInterval)};
}

ValueReader StoreFolder(std::optional<std::string>& target) {
  return [&target](absl::string_view text) {
    if (text.empty()) return absl::InvalidArgumentError("the folder's name is empty");
    target = std::string(text);
    return absl::OkStatus();
  };
}

}  // namespace ice
