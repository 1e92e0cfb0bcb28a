#pragma once

#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/time/time.h"
#include "common/checkpoint/settings.h"
#include "common/program/command_line.h"

namespace ice {

// --checkpoint and --checkpoint-every, as every program spells them.
struct CheckpointFlags {
  std::optional<std::string> folder;
  std::optional<absl::Duration> interval;

  void AddTo(Command command);

  // Call it after parsing. An error is one of usage.
  absl::Status Check() const;

  // Nothing without --checkpoint.
  std::optional<CheckpointSettings> Settings() const;
};

// For an option whose value is a folder, which an empty name is not.
ValueReader StoreFolder(std::optional<std::string>& target);

}  // namespace ice
