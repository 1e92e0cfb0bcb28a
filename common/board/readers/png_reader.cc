#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstdint>
#include <new>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/board/readers/readers.h"

namespace ice {
namespace {

enum class Shade : uint8_t { kBlack, kWhite, kOther };

// How a pixel looks on white paper. Its last `alpha_bytes` are its opacity.
Shade ShadeOf(std::span<const png_byte> pixel, size_t alpha_bytes) {
  const auto all_are = [](std::span<const png_byte> bytes, png_byte value) {
    return std::ranges::all_of(bytes, [value](png_byte byte) { return byte == value; });
  };
  const auto colour = pixel.first(pixel.size() - alpha_bytes);
  const auto alpha = pixel.last(alpha_bytes);
  if (all_are(colour, 0xFF) || (!alpha.empty() && all_are(alpha, 0))) return Shade::kWhite;
  return all_are(colour, 0) && all_are(alpha, 0xFF) ? Shade::kBlack : Shade::kOther;
}

// The pixels that one pass over the image holds: a grid, from `first` on.
struct Pass {
  Cell first = {0, 0};
  Cell stride = {1, 1};
};

std::vector<Pass> PassesOf(int interlace_type) {
  if (interlace_type == PNG_INTERLACE_NONE) return {Pass{}};
  std::vector<Pass> passes;
  passes.reserve(PNG_INTERLACE_ADAM7_PASSES);
  for (int i = 0; i < PNG_INTERLACE_ADAM7_PASSES; ++i) {
    passes.push_back({{PNG_PASS_START_COL(i), PNG_PASS_START_ROW(i)},
                      {PNG_PASS_COL_OFFSET(i), PNG_PASS_ROW_OFFSET(i)}});
  }
  return passes;
}

// Decodes a row at a time, and skips every chunk that does not say what the pixels are.
class PngReader {
 public:
  explicit PngReader(Input& input) {
    if (info_ == nullptr) {
      png_destroy_read_struct(&png_, nullptr, nullptr);
      throw std::bad_alloc();
    }
    png_set_read_fn(png_, &input, Fetch);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  absl::StatusOr<Board> Read(MemoryClaim& claim) {
    ICE_RETURN_IF_ERROR(Call([this] {
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // AllocateBoard() has ours.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
      png_read_info(png_, info_);
    }));
    ICE_ASSIGN_OR_RETURN(Board board, AllocateBoard(png_get_image_width(png_, info_),
                                                    png_get_image_height(png_, info_), claim));
    const size_t row_memory = board.width() * kBytesPerColumn;
    ICE_RETURN_IF_ERROR(ClaimFor("decoding a row", row_memory, claim));
    const absl::Status status = ReadPixels(board);
    claim.Shrink(row_memory);
    ICE_RETURN_IF_ERROR(status);
    return board;
  }

 private:
  // Our row and two of libpng's, with the widest pixels.
  static constexpr size_t kBytesPerColumn = 3 * 8;

  static void Fetch(png_structp png, png_bytep to, size_t count) {
    Input& input = *static_cast<Input*>(png_get_io_ptr(png));
    if (input.Read({reinterpret_cast<char*>(to), count}) < count) png_error(png, "it is cut short");
  }

  static void OnError(png_structp png, png_const_charp message) {
    *static_cast<std::string*>(png_get_error_ptr(png)) = message;
    png_longjmp(png, 1);
  }

  static void OnWarning(png_structp /*png*/, png_const_charp /*message*/) {}

  // libpng leaves `calls` by a jump when it fails, so they must own nothing with a destructor.
  absl::Status Call(absl::FunctionRef<void()> calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) {
      return absl::InvalidArgumentError(absl::StrCat("the PNG image is damaged: ", error_));
    }
    calls();
    return absl::OkStatus();
  }

  absl::Status ReadPixels(Board& board) {
    ICE_RETURN_IF_ERROR(Call([this] {
      png_set_expand(png_);  // To grey or colour of 8 or 16 bits, and alpha for any transparency.
      png_read_update_info(png_, info_);
    }));
    for (const Pass& pass : PassesOf(png_get_interlace_type(png_, info_))) {
      if (pass.first.x < board.width()) ICE_RETURN_IF_ERROR(ReadPass(pass, board));
    }
    return Call([this] { png_read_end(png_, nullptr); });
  }

  absl::Status ReadPass(const Pass& pass, Board& board) {
    const size_t channel_bytes = png_get_bit_depth(png_, info_) / 8;
    const size_t pixel_bytes = png_get_channels(png_, info_) * channel_bytes;
    const bool has_alpha = (png_get_color_type(png_, info_) & PNG_COLOR_MASK_ALPHA) != 0;
    std::vector<png_byte> row(png_get_rowbytes(png_, info_));
    for (int y = pass.first.y; y < board.height(); y += pass.stride.y) {
      ICE_RETURN_IF_ERROR(Call([&] { png_read_row(png_, row.data(), nullptr); }));
      const png_byte* pixel = row.data();
      for (int x = pass.first.x; x < board.width(); x += pass.stride.x, pixel += pixel_bytes) {
        const Shade shade = ShadeOf({pixel, pixel_bytes}, has_alpha ? channel_bytes : 0);
        if (shade == Shade::kOther) return NotBlackOrWhite({x, y});
        if (shade == Shade::kBlack) board.Set({x, y});
      }
    }
    return absl::OkStatus();
  }

  std::string error_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, &error_, OnError, OnWarning);
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

absl::StatusOr<Board> ReadPng(Input& input, MemoryClaim& claim) {
  return PngReader(input).Read(claim);
}

}  // namespace ice
