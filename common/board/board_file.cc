#include "common/board/board_file.h"

#include <array>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/input.h"
#include "common/base/status_macros.h"
#include "common/board/readers/readers.h"
#include "common/board/text_art.h"

namespace ice {
namespace {

struct OtherFormat {
  size_t offset;
  absl::string_view signature;
  absl::string_view name;
};

constexpr std::array kOtherFormats = std::to_array<OtherFormat>({
    {0, "P3", "a colour image (P3)"},
    {0, "P6", "a colour image (P6)"},
    {0, "P7", "a PAM image (P7)"},
    {0, "\xFF\xD8\xFF", "a JPEG image"},
    {0, "GIF8", "a GIF image"},
    {0, "BM", "a BMP image"},
    {0, "II*", "a TIFF image"},
    {0, {"MM\0*", 4}, "a TIFF image"},
    {8, "WEBP", "a WebP image"},
    {0, "<svg", "an SVG image"},
});

constexpr size_t kLongestSignature = 12;

absl::Status UnknownFormat(absl::string_view first) {
  if (first.empty()) return absl::InvalidArgumentError("the file is empty");
  if (absl::StartsWith(first, "\x1F\x8B")) {
    return absl::InvalidArgumentError("the file is compressed with gzip; unpack it with gunzip");
  }
  for (const auto& [offset, signature, name] : kOtherFormats) {
    if (absl::StartsWith(absl::ClippedSubstr(first, offset), signature)) {
      return NeedsConverting(absl::StrCat("the file is ", name));
    }
  }
  return NeedsConverting("not a PBM image, a PNG image or text art of '#' and '.'");
}

absl::StatusOr<Board> ReadAnyFormat(Input& input, MemoryClaim& claim) {
  if (absl::StartsWith(input.Ahead(4), "\x89PNG")) return ReadPng(input, claim);
  const WhiteSpace space = SkipSpace(input);
  if (input.Peek() == kBitInArt || input.Peek() == kIceInArt) {
    // Lines that begin with '#' are either rows or the comments above an image.
    ArtReading art = ReadTextArt(input, space, claim);
    if (art.board.ok() || !art.may_be_comments) return std::move(art.board);
    SkipFiller(input);
    if (!BeginsNetpbm(input.Ahead(2))) return std::move(art.board);
  }
  if (BeginsNetpbm(input.Ahead(2))) return ReadNetpbm(input, claim);
  return UnknownFormat(input.Ahead(kLongestSignature));
}

absl::StatusOr<Board> ReadNamedBoard(Input& input, MemoryClaim* claim) {
  MemoryClaim unlimited(MemoryBudget::Unlimited());
  absl::StatusOr<Board> board = ReadAnyFormat(input, claim != nullptr ? *claim : unlimited);
  ICE_RETURN_IF_ERROR(input.Explain(board.status()));
  return board;
}

}  // namespace

absl::StatusOr<Board> ReadBoard(const std::string& path, MemoryClaim* claim) {
  Input input(path);
  return ReadNamedBoard(input, claim);
}

absl::StatusOr<Board> ParseBoard(absl::string_view bytes, absl::string_view name,
                                 MemoryClaim* claim) {
  Input input(bytes, name);
  return ReadNamedBoard(input, claim);
}

absl::StatusOr<Puzzle> ReadPuzzle(const std::string& start_path, const std::string& end_path,
                                  MemoryClaim* claim) {
  if (start_path == "-" && end_path == "-") {
    return absl::InvalidArgumentError("only one board can come from standard input");
  }
  ICE_ASSIGN_OR_RETURN(Board start, ReadBoard(start_path, claim));
  ICE_ASSIGN_OR_RETURN(Board end, ReadBoard(end_path, claim));
  if (start.width() != end.width() || start.height() != end.height()) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "the boards differ in size: %s is %dx%d and %s is %dx%d", Input::NameOf(start_path),
        start.width(), start.height(), Input::NameOf(end_path), end.width(), end.height()));
  }
  return Puzzle{std::move(start), std::move(end)};
}

}  // namespace ice
