#include "cli/gui/uploads.h"

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "cli/picture/picture.h"
#include "common/base/input.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/board/board_file.h"
#include "common/board/move_list.h"
#include "common/board/reshape.h"

namespace ice {
namespace {

// Enough for a photo of 50 million pixels. A small PNG file can claim to have many more.
constexpr size_t kPictureMemory = size_t{128} << 20;

// Boards and move lists may both begin with comments, so the first word after those tells.
bool LooksLikeMoves(const Upload& file) {
  Input input(file.bytes, file.name);
  for (int byte = input.Peek(); byte != Input::kEnd; byte = input.Peek()) {
    if (byte == '#') {
      input.SkipToLineEnd();
    } else if (absl::ascii_isspace(byte)) {
      input.Skip();
    } else if (!SkipBlank(input)) {
      return absl::ascii_isdigit(byte) || absl::StartsWithIgnoreCase(input.Ahead(2), "IM");
    }
  }
  return false;
}

absl::StatusOr<Picture> PictureOf(const Upload& file) {
  MemoryBudget memory(kPictureMemory);
  MemoryClaim claim(memory);
  Input input(file.bytes, file.name);
  absl::StatusOr<Picture> picture = ReadPicture(input, claim);
  if (!absl::IsResourceExhausted(picture.status())) return picture;
  return absl::InvalidArgumentError(absl::StrCat(file.name, " has too many pixels to open"));
}

}  // namespace

absl::StatusOr<Json> DescribeUpload(const Upload& file) {
  if (LooksLikeMoves(file)) return Json{{"kind", "moves"}};
  ICE_ASSIGN_OR_RETURN(const Picture picture, PictureOf(file));
  const auto& [greys, board] = picture;
  Json contents = {{"width", greys.width()},
                   {"height", greys.height()},
                   {"block", EnlargementOf(board ? *board : greys.DarkerThan(50))}};
  const absl::Status playable =
      board ? CheckDrawable(*board, file.name) : ParseBoard(file.bytes, file.name).status();
  if (playable.ok()) {
    contents.update({{"kind", "board"}, {"board", BoardToJson(*board)}});
  } else {
    contents.update({{"kind", "picture"}, {"problem", std::string(playable.message())}});
  }
  return contents;
}

absl::StatusOr<std::string> GreysOfUpload(const Upload& file, int width, int height) {
  ICE_RETURN_IF_ERROR(CheckDrawable(width, height));
  ICE_ASSIGN_OR_RETURN(Picture picture, PictureOf(file));
  if (picture.board) picture.greys = GreyImage(*picture.board);
  const GreyImage greys = picture.greys.Resized(width, height);
  return absl::Base64Escape(std::string(greys.pixels().begin(), greys.pixels().end()));
}

absl::StatusOr<Recording> RecordingOfUpload(const Upload& file, const Board& start) {
  Input input(file.bytes, file.name);
  ICE_ASSIGN_OR_RETURN(const PlayedList list, PlayMoveList(start, input));
  if (list.claims_impossible) {
    return absl::InvalidArgumentError(
        absl::StrCat(file.name, " says IMPOSSIBLE, so it has no moves to watch"));
  }
  Recording recording = {.slides = {list.slides.begin(), list.slides.end()}};
  if (list.illegal_move) {
    recording.illegal = {*list.illegal_move, std::string(input.Explain(list.legality).message())};
  }
  return recording;
}

}  // namespace ice
