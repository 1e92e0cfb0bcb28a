// Pieces as text.

#pragma once

#include <functional>
#include <memory>
#include <span>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "common/polyomino/piece/piece.h"

namespace ice::polyomino {

// Takes output, a buffer at a time.
using Sink = std::function<absl::Status(absl::string_view)>;

enum class Format {
  kBits,  // The assignment's: a line of size * size digits for each piece.
  kArt,   // Rows of '#' and '.', and an empty line after each piece.
  kSvg,   // One sheet.
};

// A sheet states its size first, so its pieces wait in memory. Viewers give up long before this.
inline constexpr size_t kMaxSheetPieces = 100'000;

// Turns a list of pieces of one size into text. Each call of the sink ends with a whole piece.
class Formatter {
 public:
  static std::unique_ptr<Formatter> For(Format format, int size, Sink sink);

  virtual ~Formatter() = default;

  // Takes whole pieces, as in a BatchResult. InvalidArgument when they overfill a sheet.
  virtual absl::Status Add(std::span<const Square> squares) = 0;

  virtual absl::Status Finish() { return absl::OkStatus(); }
};

}  // namespace ice::polyomino
