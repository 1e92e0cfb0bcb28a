#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "common/command_line/limit_flags.h"
#include "common/settings/cluster_settings.h"
#include "common/solver/solver.h"

namespace ice {

inline constexpr absl::string_view kProgram = "ice";

enum class Verb : uint8_t { kSolve, kVerify, kExplore, kGenerate, kStatus };

struct BoardSize {
  int width = 0;
  int height = 0;
};

// How `ice generate` makes its puzzle: from a size and a number of bits, or else from a board.
struct Recipe {
  std::optional<BoardSize> size;
  std::optional<int64_t> bits;
  std::optional<std::string> from_path;
  std::optional<int64_t> moves;
};

// What the user asked of `ice`.
struct Request {
  Verb verb = Verb::kSolve;
  std::string start_path;
  std::string end_path;
  std::string moves_path = "-";
  std::optional<std::string> svg_path;

  LimitFlags limits;
  ClusterFlags cluster;
  EngineSet engines = AllEngines();
  std::optional<uint64_t> seed;
  bool shortest = false;
  bool explain = false;
  bool stats = false;
  bool progress = false;

  Recipe recipe;
};

// Fills `request` and returns nothing when there is work to do. Otherwise the help, the version or
// a usage error has been printed, and this is the exit status.
std::optional<int> ParseRequest(int argc, const char* const* argv, Request& request);

}  // namespace ice
