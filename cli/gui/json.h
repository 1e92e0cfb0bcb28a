// The game's types as the page sees them. page/api.js describes the same shapes.

#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "cli/gui/advisor.h"
#include "common/board/board.h"
#include "common/board/move.h"

namespace ice {

using Json = nlohmann::json;

// A file that the user has opened, dropped or pasted.
struct Upload {
  std::string name;
  std::string bytes;
};

Json BoardToJson(const Board& board);
Json SlidesToJson(std::span<const Slide> slides);

// For long lists, which JSON makes slow: in base64, the numbers y * width + x of each slide's two
// cells, as 16 bits with the low byte first.
std::string PackSlides(std::span<const Slide> slides, int width);

Json OutlookToJson(const Outlook& outlook, const Board& position);

// Null when `object` is no object, or has no such member.
const Json& Member(const Json& object, const char* name);

// Each fails with InvalidArgument.
absl::StatusOr<Move> MoveFromJson(const Json& move);
absl::StatusOr<int> SideFromJson(const Json& side);
absl::StatusOr<Board> BoardFromJson(const Json& rows);
absl::StatusOr<Puzzle> PuzzleFromJson(const Json& boards);
absl::StatusOr<Upload> UploadFromJson(const Json& file);

}  // namespace ice
