// Answers as SVG pictures, in the look of ice-gui. A picture is self-contained and has no script,
// so it also plays inside an <img>. It takes about 60 bytes a bit and 100 a move, or
// for a long solution a few megabytes at most.

#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "common/board/board.h"
#include "common/board/move.h"
#include "common/proof/find/refutation.h"

namespace ice {

// Beyond these a browser crawls, and a bit is smaller than a few pixels.
inline constexpr int kMaxDrawnSide = 1024;
inline constexpr int kMaxDrawnCells = 256 * 256;

// InvalidArgument for a board that is too large to draw. The second form names its file.
absl::Status CheckDrawable(int64_t width, int64_t height);
absl::Status CheckDrawable(const Board& board, absl::string_view name);

// A browser cannot animate more moves than this one by one.
inline constexpr size_t kMostAnimatedMoves = 3000;

// Plays the moves, which must be legal, over and over. A viewer without animation shows the start.
// Of more than kMostAnimatedMoves it shows only positions on the way, and its caption says so.
std::string DrawSolution(const Puzzle& puzzle, std::span<const Move> moves);

// The two boards with the cells behind the proof marked, its reason, and the steps that it rests
// on.
std::string DrawRefutation(const Puzzle& puzzle, const Refutation& why);

}  // namespace ice
