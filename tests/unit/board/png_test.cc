#include <png.h>

#include <functional>
#include <string>
#include <vector>

#include "tests/unit/board/reading.h"

namespace ice {
namespace {

using ::testing::HasSubstr;
using Pixel = std::vector<png_byte>;

// A way to store a board: the samples of a bit and of ice, a byte each below 16 bits.
struct PngKind {
  int colour_type;
  int depth;
  Pixel bit;
  Pixel ice;
  std::function<void(png_structp, png_infop)> add_chunks = [](png_structp, png_infop) {};
};

std::string AsPng(const Board& board, const PngKind& kind, int interlace = PNG_INTERLACE_NONE) {
  std::vector<Pixel> rows(board.height());
  std::vector<png_bytep> row_pointers;
  for (int y = 0; y < board.height(); ++y) {
    for (int x = 0; x < board.width(); ++x) {
      const Pixel& pixel = board.Has({x, y}) ? kind.bit : kind.ice;
      rows[y].insert(rows[y].end(), pixel.begin(), pixel.end());
    }
    row_pointers.push_back(rows[y].data());
  }
  std::string bytes;
  const auto append = [](png_structp png, png_bytep data, size_t count) {
    static_cast<std::string*>(png_get_io_ptr(png))->append(data, data + count);
  };
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, &bytes, append, [](png_structp) {});
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_IHDR(png, info, board.width(), board.height(), kind.depth, kind.colour_type, interlace,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  kind.add_chunks(png, info);
  png_set_rows(png, info, row_pointers.data());
  png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

void AddClearRedAndBlack(png_structp png, png_infop info) {
  const std::vector<png_color> palette = {{255, 0, 0}, {0, 0, 0}};
  const png_byte clear = 0;
  png_set_PLTE(png, info, palette.data(), 2);
  png_set_tRNS(png, info, &clear, 1, nullptr);
}

PngKind OneBitGrey() { return {PNG_COLOR_TYPE_GRAY, 1, {0}, {1}}; }

TEST(Png, ReadsEveryKindOfBlackAndWhiteImage) {
  const std::vector<PngKind> kinds = {
      OneBitGrey(),
      {PNG_COLOR_TYPE_GRAY, 4, {0}, {15}},
      {PNG_COLOR_TYPE_GRAY, 16, {0, 0}, {255, 255}},
      {PNG_COLOR_TYPE_GRAY_ALPHA, 8, {0, 255}, {0, 0}},
      {PNG_COLOR_TYPE_GRAY_ALPHA, 16, {0, 0, 255, 255}, {255, 255, 9, 9}},
      {PNG_COLOR_TYPE_RGB, 8, {0, 0, 0}, {255, 255, 255}},
      {PNG_COLOR_TYPE_RGB_ALPHA, 8, {0, 0, 0, 255}, {1, 2, 3, 0}},
      {PNG_COLOR_TYPE_PALETTE, 2, {1}, {0}, AddClearRedAndBlack},
  };
  Random random(1);
  for (const PngKind& kind : kinds) {
    for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
      for (const int width : {1, 3, 5, 70}) {
        const int height = random.Between(1, 11);
        const Board board = RandomBoard(width, height, (width * height + 1) / 2, random);
        EXPECT_EQ(Parsed(AsPng(board, kind, interlace)), board) << kind.colour_type;
      }
    }
  }
}

// One row of pixels, each of red, green, blue and opacity.
std::string RowAsPng(const std::vector<Pixel>& pixels) {
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  image.width = pixels.size();
  image.height = 1;
  image.format = PNG_FORMAT_RGBA;
  Pixel row;
  for (const Pixel& pixel : pixels) row.insert(row.end(), pixel.begin(), pixel.end());
  std::string bytes(1000, '\0');
  size_t size = bytes.size();
  EXPECT_TRUE(png_image_write_to_memory(&image, bytes.data(), &size, 0, row.data(), 0, nullptr));
  return bytes.substr(0, size);
}

Pixel Grey(png_byte level, png_byte opacity = 255) { return {level, level, level, opacity}; }
Pixel Red(png_byte level = 255) { return {level, 0, 0, 255}; }
Pixel Blue() { return {0, 0, 255, 255}; }
Pixel Yellow(png_byte opacity = 255) { return {255, 255, 0, opacity}; }
Pixel Clear() { return Grey(0, 0); }

TEST(Png, TheDarkerOrOnlyColourIsTheBits) {
  for (const auto& [pixels, row] : std::vector<std::pair<std::vector<Pixel>, std::string>>{
           {{Grey(1), Grey(254), Grey(20), Grey(235), Grey(0)}, "#.#.#"},
           {{Grey(255), Clear(), Grey(250)}, "#.#"},
           {{Red(), Clear(), Red(250), Grey(9, 3)}, "#.#."},
           {{Grey(255), Blue()}, ".#"},
           {{Yellow(), Grey(255)}, "#."},
           {{Yellow(), Grey(0), Grey(2)}, ".##"},
           {{Grey(255), Clear(), Red()}, "..#"},
           {{Grey(255, 99), Grey(0), Clear(), Grey(255)}, ".#.."},
           {{Grey(0), Grey(0)}, "##"},
           {{Grey(255), Grey(255)}, ".."},
           {{Clear(), Clear()}, ".."}}) {
    EXPECT_EQ(Parsed(RowAsPng(pixels)), Draw({row}));
  }
  EXPECT_EQ(Parsed(AsPng(Corner(), {PNG_COLOR_TYPE_GRAY, 16, {0, 255}, {255, 0}})), Corner());
}

TEST(Png, NamesWhatIsAmbiguousAndTheCommandThatSettlesIt) {
  for (const auto& [pixels, cause] : std::vector<std::pair<std::vector<Pixel>, std::string>>{
           {{Grey(0), Grey(255), Grey(128)}, "the third at (2, 0)"},
           {{Red(), Blue(), Clear()}, "two colours on a transparent ground"},
           {{Grey(0), Grey(0, 128), Clear()}, "two colours on a transparent ground"},
           {{Grey(255), Grey(255, 128), Clear()}, "partly transparent"},
           {{Red(), Grey(76)}, "clearly the darker"},
           {{Grey(100), Grey(120), Grey(140), Grey(160)}, "clearly the darker"},
           {{Grey(255), Grey(0, 50)}, "mostly transparent"},
           {{Grey(0), Grey(1)}, "too much alike"},
           {{Grey(0, 9), Clear()}, "nearly transparent"},
           {{Red(), Red()}, "all one colour"}}) {
    EXPECT_THAT(Refusal(RowAsPng(pixels)),
                testing::AllOf(HasSubstr(cause), HasSubstr("ice show a.pbm --threshold 50")));
  }
}

TEST(Png, APictureIsSeenOnWhitePaperUnlessItIsAShapeOfOneColour) {
  const auto greys_of = [](const std::vector<Pixel>& pixels) {
    const std::string bytes = RowAsPng(pixels);
    Input input(bytes, "a.png");
    MemoryClaim claim(MemoryBudget::Unlimited());
    const GreyImage greys = ReadPicture(input, claim).value().greys;
    return std::vector<int>(greys.pixels().begin(), greys.pixels().end());
  };
  EXPECT_THAT(greys_of({Red(), Grey(0, 155), Clear()}), testing::ElementsAre(76, 100, 255));
  EXPECT_THAT(greys_of({Yellow(), Yellow(155), Clear()}), testing::ElementsAre(0, 100, 255));
}

TEST(Png, NeverMisreadsADamagedFile) {
  const std::string whole =
      AsPng(Corner(), {PNG_COLOR_TYPE_PALETTE, 1, {1}, {0}, AddClearRedAndBlack});
  for (size_t i = 4; i < whole.size(); ++i) {
    EXPECT_THAT(Refusal(whole.substr(0, i)), HasSubstr("damaged"));
    std::string changed = whole;
    changed[i] ^= 1;
    EXPECT_FALSE(ParseBoard(changed, "a.png").ok()) << i;
  }
}

TEST(Png, HasTheLimitsOfAnyBoard) {
  // libpng has a lower limit of its own, and would call the file damaged.
  EXPECT_THAT(Refusal(AsPng(Board(Board::kMaxSide + 1, 1), OneBitGrey())),
              HasSubstr("past the limit"));
  MemoryBudget budget(Corner().bytes());
  MemoryClaim claim(budget);
  EXPECT_TRUE(
      absl::IsResourceExhausted(ParseBoard(AsPng(Corner(), OneBitGrey()), "a", &claim).status()));
}

}  // namespace
}  // namespace ice
