#include <png.h>

#include <bit>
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

static_assert(std::endian::native == std::endian::little, "libpng is told to swap bytes");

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

  absl::Status Read(MemoryClaim& claim, PixelSink& sink) {
    ICE_RETURN_IF_ERROR(Call([this] {
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // The sink has ours.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
      png_read_info(png_, info_);
    }));
    ICE_RETURN_IF_ERROR(sink.Begin(width(), height()));
    const size_t row_memory = width() * kBytesPerColumn;
    ICE_RETURN_IF_ERROR(ClaimFor("decoding a row", row_memory, claim));
    absl::Status status = ReadPixels(sink);
    claim.Shrink(row_memory);
    return status;
  }

 private:
  static constexpr size_t kBytesPerColumn = 3 * sizeof(Colour);  // Our row and two of libpng's.

  int width() const { return static_cast<int>(png_get_image_width(png_, info_)); }
  int height() const { return static_cast<int>(png_get_image_height(png_, info_)); }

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

  absl::Status ReadPixels(PixelSink& sink) {
    ICE_RETURN_IF_ERROR(Call([this] {  // Every kind of pixel becomes a Colour.
      png_set_expand_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, Colour::kFull, PNG_FILLER_AFTER);
      png_set_swap(png_);
      png_read_update_info(png_, info_);
      if (png_get_rowbytes(png_, info_) != width() * sizeof(Colour)) {
        png_error(png_, "its pixels cannot be converted");
      }
    }));
    for (const Pass& pass : PassesOf(png_get_interlace_type(png_, info_))) {
      if (pass.first.x < width()) ICE_RETURN_IF_ERROR(ReadPass(pass, sink));
    }
    return Call([this] { png_read_end(png_, nullptr); });
  }

  absl::Status ReadPass(const Pass& pass, PixelSink& sink) {
    std::vector<Colour> row(width());
    auto* const bytes = reinterpret_cast<png_bytep>(row.data());
    const size_t count = (width() - pass.first.x + pass.stride.x - 1) / pass.stride.x;
    for (int y = pass.first.y; y < height(); y += pass.stride.y) {
      ICE_RETURN_IF_ERROR(Call([&] { png_read_row(png_, bytes, nullptr); }));
      sink.Add({pass.first.x, y}, pass.stride.x, {row.data(), count});
    }
    return absl::OkStatus();
  }

  std::string error_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, &error_, OnError, OnWarning);
  png_infop info_ = png_create_info_struct(png_);
};

}  // namespace

absl::Status ReadPng(Input& input, MemoryClaim& claim, PixelSink& sink) {
  return PngReader(input).Read(claim, sink);
}

}  // namespace ice
