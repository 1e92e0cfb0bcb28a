#include "cli/picture/picture.h"

#include <algorithm>
#include <map>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/explain/explain.h"
#include "cli/picture/svg.h"
#include "common/board/indexed_board.h"
#include "common/board/rules.h"

namespace ice {
namespace {

// In pixels.
constexpr int kMargin = 20;
constexpr int kLineHeight = 20;
constexpr int kNarrowestContent = 300;
constexpr int kUsualContent = 760;
constexpr int kSmallestCell = 5;
constexpr int kLargestCell = 64;
constexpr int kStepBoard = 96;
constexpr int kWidestLetter = 8;  // On average, in any common font.

// A long solution speeds up to fit the longest play, and gets too quick to caption.
constexpr double kSecondsAtStart = 1;
constexpr double kSecondsAtEnd = 2.5;
constexpr double kSecondsPerMove = 0.6;
constexpr double kLongestPlaySeconds = 30;
constexpr size_t kMostCaptionedMoves = 100;
constexpr double kSlidingShare = 0.7;  // Of a move's time. The rest is a pause.

// A long solution is shown as stills: as many as fit in the bytes, within these bounds.
constexpr size_t kBytesOfStills = 1 << 21;
constexpr size_t kFewestStills = 20;
constexpr size_t kMostStills = 100;
constexpr double kSecondsPerStill = 0.1;

int CellPixels(const Board& board, int room) {
  return std::clamp(room / std::max(board.width(), board.height()), kSmallestCell, kLargestCell);
}

// One loop of the animation: the start stands, the moves play, the end stands.
class Timeline {
 public:
  Timeline(size_t moves, double longest_play)
      : beat_(std::min(kSecondsPerMove, longest_play / std::max<double>(moves, 1))),
        seconds_(kSecondsAtStart + beat_ * moves + kSecondsAtEnd) {}

  // The share of the loop that has passed when `moves` are made.
  std::string After(double moves) const {
    return absl::StrFormat("%.7g", (kSecondsAtStart + beat_ * moves) / seconds_);
  }

  // The attributes of an animation that takes these values at these times.
  std::string Keys(absl::string_view values, absl::string_view times) const {
    return absl::StrFormat("values='%s' keyTimes='%s' dur='%.2fs' repeatCount='indefinite'", values,
                           times, seconds_);
  }

  // Shows `content` between two times only. Without animation, what is shown at "0" stays.
  std::string ShowBetween(absl::string_view from, absl::string_view until,
                          absl::string_view content) const {
    return absl::StrFormat(
        "<g visibility='%s'><animate attributeName='visibility' calcMode='discrete' %s/>%s</g>\n",
        from == "0" ? "visible" : "hidden",
        Keys("hidden;visible;hidden", absl::StrCat("0;", from, ";", until)), content);
  }

 private:
  double beat_;
  double seconds_;
};

// Where one bit goes and when, as offsets from its first cell.
struct Track {
  Cell origin;
  std::string offsets = "0 0";
  std::string times = "0";

  void Pass(Cell cell, absl::string_view time) {
    absl::StrAppend(&offsets, ";", cell.x - origin.x, " ", cell.y - origin.y);
    absl::StrAppend(&times, ";", time);
  }
};

std::vector<Slide> SlidesOf(Board board, std::span<const Move> moves) {
  std::vector<Slide> slides;
  for (const Move move : moves) slides.push_back({move.from, MakeMove(board, move).value()});
  return slides;
}

std::string SlidingBits(const Board& start, std::span<const Slide> slides, const Timeline& time) {
  std::map<Cell, Track> tracks;  // By the cell that the bit has reached.
  start.ForEachBit([&](Cell cell) { tracks.emplace(cell, Track{cell}); });
  for (size_t i = 0; i < slides.size(); ++i) {
    auto track = tracks.extract(slides[i].from);
    track.key() = slides[i].to;
    track.mapped().Pass(slides[i].from, time.After(i));
    track.mapped().Pass(slides[i].to, time.After(i + kSlidingShare));
    tracks.insert(std::move(track));
  }
  std::string bits;
  for (auto& [cell, track] : tracks) {
    std::string animation;
    if (track.times != "0") {
      track.Pass(cell, "1");
      animation = absl::StrCat("<animateTransform attributeName='transform' type='translate' ",
                               time.Keys(track.offsets, track.times), "/>");
    }
    bits += svg::Bit(track.origin, animation);
  }
  return bits;
}

std::string Trails(std::span<const Slide> slides, const Timeline& time) {
  if (slides.size() > kMostCaptionedMoves) return "";
  std::string trails;
  for (size_t i = 0; i < slides.size(); ++i) {
    const auto [from, to] = slides[i];
    trails += time.ShowBetween(time.After(i), time.After(i + 1),
                               absl::StrFormat("<path class='trail' d='M%d.5 %d.5L%d.5 %d.5'/>",
                                               from.x, from.y, to.x, to.y));
  }
  return trails;
}

size_t CountStills(const Puzzle& puzzle) {
  const size_t bytes = std::max(svg::Bitmap(puzzle.start).size(), svg::Bitmap(puzzle.end).size());
  return std::clamp(kBytesOfStills / bytes, kFewestStills, kMostStills);
}

// The start, and `stills` positions at even distances, of which the last is the end.
std::string Stills(const Board& start, std::span<const Move> moves, size_t stills,
                   const Timeline& time) {
  IndexedBoard position(start);
  std::string shapes;
  size_t made = 0;
  for (size_t still = 1; still <= stills; ++still) {
    const size_t next = moves.size() * still / stills;
    shapes += time.ShowBetween(made == 0 ? "0" : time.After(made), time.After(next),
                               svg::Bitmap(position.board()));
    for (; made < next; ++made) position.MakeMove(moves[made]);
  }
  return shapes + time.ShowBetween(time.After(made), "1", svg::Bitmap(position.board()));
}

std::string CountOfMoves(size_t moves) {
  return absl::StrCat(moves, moves == 1 ? " move" : " moves");
}

std::string Captions(std::span<const Move> moves, size_t stills, int baseline,
                     const Timeline& time) {
  const auto caption = [&](absl::string_view text) {
    return svg::Text(kMargin, baseline, "caption", text);
  };
  const size_t captioned = moves.size() <= kMostCaptionedMoves ? moves.size() : 0;
  const std::string skipped = absl::StrCat(", skipping to ", stills, " positions");
  std::string captions =
      time.ShowBetween("0", time.After(moves.size() - captioned),
                       caption(CountOfMoves(moves.size()) + (stills > 0 ? skipped : "")));
  for (size_t i = 0; i < captioned; ++i) {
    captions += time.ShowBetween(
        time.After(i), time.After(i + 1),
        caption(absl::StrCat("Move ", i + 1, " of ", moves.size(), ":  ", FormatMove(moves[i]))));
  }
  return captions + time.ShowBetween(time.After(moves.size()), "1",
                                     svg::Text(kMargin, baseline, "verdict", "SOLVED!"));
}

std::string ProgressBar(int top, int width, size_t moves, const Timeline& time) {
  return absl::StrFormat(
      "<rect x='%1$d' y='%2$d' width='%3$d' height='4' rx='2' fill='#c9d7e8'/>\n"
      "<rect x='%1$d' y='%2$d' width='0' height='4' rx='2' fill='#1565e0'>"
      "<animate attributeName='width' %4$s/></rect>\n",
      kMargin, top, width,
      time.Keys(absl::StrCat("0;0;", width, ";", width),
                absl::StrCat("0;", time.After(0), ";", time.After(moves), ";1")));
}

// Each adds to `body` below `bottom`, and returns the new bottom.
int AddNote(absl::string_view text, int left, int width, int bottom, std::string& body) {
  for (const std::string& line : svg::WrapWords(text, width / kWidestLetter)) {
    bottom += kLineHeight;
    body += svg::Text(left, bottom + 2, "note", line);
  }
  return bottom;
}

// Each step gets a small copy of the start, so the board must be legible at that size.
int AddSteps(const std::vector<Statement>& steps, const Board& start, absl::string_view bits,
             int width, int bottom, std::string& body) {
  const int cell = kStepBoard / std::max(start.width(), start.height());
  if (!steps.empty() && (steps.size() > kMostStepsShown || cell < kSmallestCell)) {
    return AddNote(DescribeLongChain(steps.size()), kMargin, width, bottom, body);
  }
  const int indent = kStepBoard + kMargin / 2;
  for (size_t i = 0; i < steps.size(); ++i) {
    const int top = bottom + kMargin;
    body += svg::Rink(start, kMargin, top, cell,
                      absl::StrCat(svg::Squares(steps[i].cells, "mark"), bits));
    const std::string text = absl::StrCat("Check ", i + 1, ": ", steps[i].text);
    bottom = std::max(top + start.height() * cell,
                      AddNote(text, kMargin + indent, width - indent, top - kLineHeight / 2, body));
  }
  return bottom;
}

}  // namespace

absl::Status CheckDrawable(int64_t width, int64_t height) {
  if (std::max(width, height) <= kMaxDrawnSide && width * height <= kMaxDrawnCells) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrFormat(
      "a board of %dx%d is too large to draw; the limit is %d cells, and %d on a side", width,
      height, kMaxDrawnCells, kMaxDrawnSide));
}

absl::Status CheckDrawable(const Board& board, absl::string_view name) {
  const absl::Status status = CheckDrawable(board.width(), board.height());
  return status.ok() ? status
                     : absl::InvalidArgumentError(absl::StrCat(name, ": ", status.message()));
}

std::string DrawSolution(const Puzzle& puzzle, std::span<const Move> moves) {
  const Board& start = puzzle.start;
  const int cell = CellPixels(start, kUsualContent);
  const int width = std::max(start.width() * cell, kNarrowestContent);
  const int bar_top = kMargin + start.height() * cell + kMargin / 2 + 4;
  const int baseline = bar_top + kLineHeight + 8;
  const size_t stills = moves.size() > kMostAnimatedMoves ? CountStills(puzzle) : 0;
  const Timeline time(moves.size(), stills > 0 ? stills * kSecondsPerStill : kLongestPlaySeconds);
  std::string scene;
  if (stills > 0) {
    scene = Stills(start, moves, stills, time);
  } else {
    const std::vector<Slide> slides = SlidesOf(start, moves);
    scene = absl::StrCat(svg::Squares(puzzle.end.Bits(), "end"), Trails(slides, time),
                         SlidingBits(start, slides, time));
  }
  return svg::Document(width + 2 * kMargin, baseline + kMargin,
                       absl::StrCat("Bits on Ice, solved in ", CountOfMoves(moves.size())),
                       absl::StrCat(svg::Rink(start, kMargin + (width - start.width() * cell) / 2,
                                              kMargin, cell, scene),
                                    ProgressBar(bar_top, width, moves.size(), time),
                                    Captions(moves, stills, baseline, time)));
}

std::string DrawRefutation(const Puzzle& puzzle, const Refutation& why) {
  const Board& start = puzzle.start;
  const bool stacked = start.width() > 2 * start.height();
  const int cell = CellPixels(start, stacked ? kUsualContent : kUsualContent / 2);
  const int rink_width = start.width() * cell;
  const int rink_height = start.height() * cell;
  const int top = kMargin + kLineHeight;
  const int end_left = stacked ? kMargin : kMargin + rink_width + kMargin;
  const int end_top = stacked ? top + rink_height + top : top;
  const int width = std::max(end_left + rink_width - kMargin, kNarrowestContent);

  const Statement reason = ReasonFor(why);
  const std::string marks = svg::Squares(reason.cells, "mark");
  std::string bits;
  start.ForEachBit([&](Cell bit) { bits += svg::Bit(bit); });
  int baseline = end_top + rink_height + kMargin + kLineHeight / 2;
  std::string body = absl::StrCat(
      svg::Text(kMargin, top - kLineHeight / 2, "caption", "Start"),
      svg::Rink(start, kMargin, top, cell, marks + bits),
      svg::Text(end_left, end_top - kLineHeight / 2, "caption", "End"),
      svg::Rink(start, end_left, end_top, cell, svg::Squares(puzzle.end.Bits(), "end") + marks),
      svg::Text(kMargin, baseline, "verdict", "IMPOSSIBLE"));
  baseline = AddNote(reason.text, kMargin, width, baseline, body);
  baseline = AddSteps(StepsOf(why), start, bits, width, baseline, body);
  return svg::Document(width + 2 * kMargin, baseline + kMargin,
                       absl::StrCat("Bits on Ice, impossible. ", reason.text), body);
}

}  // namespace ice
