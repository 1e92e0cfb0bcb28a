#include "cli/picture/svg.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace ice::svg {
namespace {

constexpr absl::string_view kStyles = R"(<style>
text { font-family: Inter, system-ui, sans-serif; fill: #10151f }
.caption { font-size: 15px; font-weight: 600; white-space: pre }
.note { font-size: 14px; fill: #47566b }
.verdict { font-size: 18px; font-weight: 800 }
.end { fill: #10151f }
.mark { fill: #ffb000; fill-opacity: .12; stroke: #f5a300; stroke-width: .07; stroke-dasharray: .16 .08 }
.trail { stroke: #2b7fff; stroke-width: .68; stroke-linecap: round; stroke-opacity: .25 }
.bits { stroke: #10151f; stroke-width: 1 }
circle { fill: #2b7fff; stroke: #fff; stroke-width: .05 }
</style>
)";

std::string Escape(absl::string_view text) {
  return absl::StrReplaceAll(text, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
}

}  // namespace

std::string Document(int width, int height, absl::string_view title, absl::string_view body) {
  return absl::StrFormat(
      "<svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d'"
      " role='img'>\n<title>%3$s</title>\n%4$s"
      "<rect width='%1$d' height='%2$d' rx='14' fill='#e9f0f8'/>\n%5$s</svg>\n",
      width, height, Escape(title), kStyles, body);
}

std::string Rink(const Board& board, int left, int top, int cell_pixels,
                 absl::string_view content) {
  std::string grid;
  for (int x = 1; x < board.width(); ++x) absl::StrAppend(&grid, "M", x, " 0v", board.height());
  for (int y = 1; y < board.height(); ++y) absl::StrAppend(&grid, "M0 ", y, "h", board.width());
  return absl::StrFormat(
      "<g transform='translate(%d %d) scale(%d)' stroke-width='%.4f'>\n"
      "<rect width='%d' height='%d' rx='.14' fill='#fbfdff' stroke='#b9cbe0'/>\n"
      "<path d='%s' stroke='#dbe6f2'/>\n%s</g>\n",
      left, top, cell_pixels, 1.0 / cell_pixels, board.width(), board.height(), grid, content);
}

std::string Squares(std::span<const Cell> cells, absl::string_view style) {
  std::string squares = absl::StrCat("<g class='", style, "'>\n");
  for (const Cell cell : cells) {
    absl::StrAppendFormat(&squares, "<rect x='%d.05' y='%d.05' width='.9' height='.9' rx='.12'/>\n",
                          cell.x, cell.y);
  }
  return squares + "</g>\n";
}

std::string Bitmap(const Board& board) {
  std::string path;
  for (int y = 0; y < board.height(); ++y) {
    absl::StrAppend(&path, "M0 ", y, ".5");
    for (int x = 0, pen = 0; x < board.width(); ++x) {
      if (!board.Has({x, y})) continue;
      const int first = x;
      while (x < board.width() && board.Has({x, y})) ++x;
      absl::StrAppend(&path, "m", first - pen, " 0h", x - first);
      pen = x;
    }
  }
  return absl::StrCat("<path class='bits' d='", path, "'/>");
}

std::string Bit(Cell cell, absl::string_view animation) {
  return absl::StrFormat("<circle cx='%d.5' cy='%d.5' r='.34'>%s</circle>\n", cell.x, cell.y,
                         animation);
}

std::string Text(int left, int baseline, absl::string_view style, absl::string_view text) {
  return absl::StrFormat("<text x='%d' y='%d' class='%s'>%s</text>\n", left, baseline, style,
                         Escape(text));
}

std::vector<std::string> WrapWords(absl::string_view text, size_t line_length) {
  std::vector<std::string> lines;
  for (const absl::string_view word : absl::StrSplit(text, ' ', absl::SkipEmpty())) {
    if (lines.empty() || lines.back().size() + 1 + word.size() > line_length) {
      lines.emplace_back(word);
    } else {
      absl::StrAppend(&lines.back(), " ", word);
    }
  }
  return lines;
}

}  // namespace ice::svg
