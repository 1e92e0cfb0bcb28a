#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "common/checkpoint/flags.h"
#include "common/cluster/settings/cluster_settings.h"
#include "common/polyomino/count/table.h"
#include "common/polyomino/piece/formatter.h"
#include "common/polyomino/piece/query.h"
#include "common/program/limit_flags.h"

namespace ice::polyomino {

inline constexpr absl::string_view kProgram = "ipa3";

// The first four are the assignment's stages, in order.
enum class Verb { kPartition, kValidate, kDistinct, kGenerate, kCount, kVerify };

// What a count prints of each size.
struct NamedColumn {
  absl::string_view name;
  Column column;
};

// What the command line asks for.
struct Options {
  Verb verb = Verb::kPartition;

  int total = 0;  // For partition.

  std::string file;  // For validate and distinct.
  bool explain = false;

  std::vector<std::string> lists = {"-"};  // For verify, as are `query` and `limits`.
  bool json = false;

  Query query;                       // For generate and count, as is the rest.
  std::vector<NamedColumn> columns;  // For count.
  bool range = false;                // Whether count was given A..B.
  Slice slice;
  Format format = Format::kBits;
  LimitFlags limits;
  std::optional<std::string> spill_folder;  // For count.
  CheckpointFlags checkpoint;
  ClusterFlags cluster;
  bool stats = false;
  bool progress = false;
};

// Nothing when the program should go on. Otherwise the help, the version or a usage error has been
// printed, and this is the exit status.
std::optional<int> ParseOptions(int argc, const char* const* argv, Options& options);

}  // namespace ice::polyomino
