#include "common/board/board_file.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"
#include "common/board/readers/grey_collector.h"
#include "common/board/readers/ink_sorter.h"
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
    {0, "<?xml", "XML, such as an SVG image"},
});

constexpr size_t kLongestSignature = 12;

absl::Status UnknownFormat(Input& input) {
  ICE_RETURN_IF_ERROR(RefuseWrappedText(input));
  const absl::string_view first = input.Ahead(kLongestSignature);
  if (first.empty()) return absl::InvalidArgumentError("the file is empty");
  for (const auto& [offset, signature, name] : kOtherFormats) {
    if (absl::StartsWith(absl::ClippedSubstr(first, offset), signature)) {
      return absl::InvalidArgumentError(
          absl::StrCat("the file is ", name,
                       "; save it as PNG, as with ImageMagick's: convert IMAGE image.png"));
    }
  }
  if (absl::StrContains(first.substr(0, 2), '\0')) return NulByteError();
  return absl::InvalidArgumentError("not a PBM image, a PNG image or text art of '#' and '.'");
}

// The board, for a format that holds bits. For one that holds colours, they have gone to `sink`.
absl::StatusOr<std::optional<Board>> ReadAnyFormat(Input& input, MemoryClaim& claim,
                                                   PixelSink& sink) {
  if (absl::StartsWith(input.Ahead(4), "\x89PNG")) {
    ICE_RETURN_IF_ERROR(ReadPng(input, claim, sink));
    return std::nullopt;
  }
  const WhiteSpace space = SkipSpace(input);
  if (input.Peek() == kBitInArt || input.Peek() == kIceInArt) {
    // Lines that begin with '#' are either rows or the comments above an image.
    ArtReading art = ReadTextArt(input, space, claim);
    if (art.board.ok()) return *std::move(art.board);
    if (!art.may_be_comments) return art.board.status();
    SkipFiller(input);
    if (!BeginsPbm(input) && !BeginsPgm(input)) return art.board.status();
  }
  if (BeginsPbm(input)) {
    ICE_ASSIGN_OR_RETURN(Board board, ReadPbm(input, claim));
    return board;
  }
  ICE_RETURN_IF_ERROR(BeginsPgm(input) ? ReadPgm(input, claim, sink) : UnknownFormat(input));
  return std::nullopt;
}

// So that a command in a message can be pasted into a shell, whatever the file is called.
std::string AsShellWord(absl::string_view path) {
  const auto is_plain = [](char byte) {
    return absl::ascii_isalnum(byte) || absl::StrContains("+,-./:@_", byte);
  };
  if (std::ranges::all_of(path, is_plain)) return std::string(path);
  return absl::StrCat("'", absl::StrReplaceAll(path, {{"'", R"('\'')"}}), "'");
}

// The board's name is made from the picture's, so that the shell never empties the picture.
std::string CommandToConvert(absl::string_view path) {
  const std::string stem = std::filesystem::path(std::string(path)).stem();
  return absl::StrCat("ice show ", AsShellWord(path), " --threshold 50 --pbm > ",
                      AsShellWord((path == "-" ? "input" : stem) + "-board.pbm"));
}

absl::StatusOr<Board> DecodeBoard(Input& input, absl::string_view path, MemoryClaim& claim) {
  InkSorter inks(claim);
  ICE_ASSIGN_OR_RETURN(std::optional<Board> bits, ReadAnyFormat(input, claim, inks));
  if (bits) return *std::move(bits);
  absl::StatusOr<Board> board = inks.TakeBoard();
  if (board.ok()) return board;
  return absl::InvalidArgumentError(
      absl::StrCat(board.status().message(), "; to make a board of it: ", CommandToConvert(path)));
}

absl::StatusOr<Picture> DecodePicture(Input& input, MemoryClaim& claim) {
  InkSorter inks(claim);
  GreyCollector greys(inks, claim);
  ICE_ASSIGN_OR_RETURN(std::optional<Board> bits, ReadAnyFormat(input, claim, greys));
  if (bits) {
    ICE_RETURN_IF_ERROR(ClaimFor("the picture", bits->area(), claim));
    return Picture{GreyImage(*bits), std::move(bits)};
  }
  if (absl::StatusOr<Board> board = inks.TakeBoard(); board.ok()) bits = *std::move(board);
  return Picture{greys.TakeGreys(), std::move(bits)};
}

absl::StatusOr<Board> ReadNamedBoard(Input& input, absl::string_view path, MemoryClaim* claim) {
  MemoryClaim unlimited(MemoryBudget::Unlimited());
  absl::StatusOr<Board> board = DecodeBoard(input, path, claim != nullptr ? *claim : unlimited);
  ICE_RETURN_IF_ERROR(input.Explain(board.status()));
  return board;
}

}  // namespace

absl::StatusOr<Board> ReadBoard(const std::string& path, MemoryClaim* claim) {
  Input input(path);
  return ReadNamedBoard(input, path, claim);
}

absl::StatusOr<Board> ParseBoard(absl::string_view bytes, absl::string_view name,
                                 MemoryClaim* claim) {
  Input input(bytes, name);
  return ReadNamedBoard(input, name, claim);
}

absl::StatusOr<Picture> ReadPicture(Input& input, MemoryClaim& claim) {
  absl::StatusOr<Picture> picture = DecodePicture(input, claim);
  ICE_RETURN_IF_ERROR(input.Explain(picture.status()));
  return picture;
}

absl::Status CheckSameSize(const Puzzle& puzzle, const std::string& start_path,
                           const std::string& end_path) {
  const auto& [start, end] = puzzle;
  if (start.width() == end.width() && start.height() == end.height()) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "the boards differ in size: %s is %dx%d and %s is %dx%d", Input::NameOf(start_path),
      start.width(), start.height(), Input::NameOf(end_path), end.width(), end.height()));
}

absl::StatusOr<Puzzle> ReadPuzzle(const std::string& start_path, const std::string& end_path,
                                  MemoryClaim* claim) {
  if (start_path == "-" && end_path == "-") {
    return absl::InvalidArgumentError("only one board can come from standard input");
  }
  Puzzle puzzle;
  ICE_ASSIGN_OR_RETURN(puzzle.start, ReadBoard(start_path, claim));
  ICE_ASSIGN_OR_RETURN(puzzle.end, ReadBoard(end_path, claim));
  ICE_RETURN_IF_ERROR(CheckSameSize(puzzle, start_path, end_path));
  return puzzle;
}

}  // namespace ice
