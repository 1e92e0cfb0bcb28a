#include "common/plan/shorten/patch_cutter.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <span>
#include <utility>

#include "common/board/indexed_board.h"
#include "common/proof/find/row_bits.h"

namespace ice {
namespace {

// Larger patches leave the cache.
constexpr int64_t kMostPatchSlides = 4000;

// A patch's box reaches this far beyond its slides, so that new ones can go elsewhere.
constexpr int kPatchMargin = 24;
constexpr int64_t kMostPatchCells = int64_t{1} << 22;

// For the board, and for all slides together. Ordering that many takes about a tenth of a second.
constexpr int64_t kMostCellsToOrder = int64_t{1} << 24;

int LengthOf(Slide slide) { return StepsBetween(slide.from, slide.to); }

// Numbers the cells band by band, and within a band from one end to the other.
class PlaceOrder {
 public:
  PlaceOrder(const Board& board, int64_t pieces, Random& random)
      : transposed_(random.Below(board.width() + board.height()) < board.height()),
        mirrored_(random.Coin()),
        length_(transposed_ ? board.height() : board.width()) {
    const int breadth = transposed_ ? board.width() : board.height();
    const auto square_side = static_cast<int>(std::sqrt(board.area() / pieces)) + 1;
    band_ = breadth < 2 * square_side ? 2 * breadth : square_side;
    offset_ = random.Below(std::min(band_, breadth));
  }

  int32_t RankOf(Cell cell) const {
    if (transposed_) std::swap(cell.x, cell.y);
    return (cell.y + offset_) / band_ * length_ + (mirrored_ ? length_ - 1 - cell.x : cell.x);
  }

 private:
  bool transposed_;
  bool mirrored_;
  int length_;
  int band_ = 0;
  int offset_ = 0;
};

}  // namespace

std::optional<Slides> SlidesOf(const Board& start, const Moves& moves) {
  IndexedBoard board(start);
  Slides slides;
  slides.reserve(moves.size());
  for (const Move move : moves) {
    const std::optional<Cell> stop = board.MakeMove(move);
    if (!stop) return std::nullopt;
    slides.push_back({move.from, *stop});
  }
  return slides;
}

Moves MovesOf(const Slides& slides) {
  Moves moves(slides.size());
  std::ranges::transform(slides, moves.begin(), &Slide::move);
  return moves;
}

// A slide's rank is at most that of each later slide that shares a cell with it, and equal ranks
// keep their order. So the sort changes the order of no two slides that could affect each other.
void OrderByPlace(const Board& start, int64_t pieces, Random& random, Slides& slides) {
  int64_t cells = 0;
  for (const Slide slide : slides) cells += LengthOf(slide);
  if (std::max(cells, start.area()) > kMostCellsToOrder) return;

  const PlaceOrder order(start, pieces, random);
  std::vector<int32_t> later_ranks(start.area(), INT32_MAX);
  const auto later_rank = [&](Cell cell) -> int32_t& {
    return later_ranks[cell.y * start.width() + cell.x];
  };
  std::vector<std::pair<int32_t, uint32_t>> ranked(slides.size());
  for (size_t i = slides.size(); i-- > 0;) {
    int32_t rank = order.RankOf(slides[i].from);
    ForEachCellOf(slides[i], [&](Cell cell) { rank = std::min(rank, later_rank(cell)); });
    ForEachCellOf(slides[i], [&](Cell cell) { later_rank(cell) = rank; });
    ranked[i] = {rank, i};
  }
  std::ranges::sort(ranked);
  Slides ordered(slides.size());
  for (size_t i = 0; i < slides.size(); ++i) ordered[i] = slides[ranked[i].second];
  slides = std::move(ordered);
}

PatchCutter::PatchCutter(Board start, Slides slides, int threads, uint64_t seed)
    : position_(std::move(start)), slides_(std::move(slides)), random_(seed) {
  const int64_t count = std::ssize(slides_);
  const int64_t pieces = std::max(std::min<int64_t>(threads, count / kFewestPatchSlides),
                                  count / kMostPatchSlides + 1);
  slides_per_patch_ = count / pieces + 1;
  if (pieces > 1) OrderByPlace(position_, pieces, random_, slides_);
  depths_.resize(position_.area());
}

PatchCutter::Cut PatchCutter::Next() {
  const size_t begin = next_;
  // The size of the first patch decides where all the others are cut.
  const bool varies = begin == 0 && slides_per_patch_ < slides_.size();
  const auto most_slides = static_cast<int>(slides_per_patch_);
  const Rectangle box =
      TakeSlides(varies ? random_.Between(most_slides / 4, most_slides) : most_slides,
                 random_.Between(Patch::kMaxDepth / 2, Patch::kMaxDepth));
  Cut cut = {stretches_.size(), {Crop(position_, box), {}}};
  const Cell inward = {-box.x, -box.y};
  for (const Slide slide : std::span(slides_).subspan(begin, next_ - begin)) {
    cut.patch.slides.push_back({slide.from + inward, slide.to + inward});
    position_.Clear(slide.from);
    position_.Set(slide.to);
    ForEachCellOf(slide, [&](Cell cell) { DepthAt(cell) = 0; });
  }
  stretches_.push_back({begin, next_, {box.x, box.y}});
  ++unreturned_;
  return cut;
}

Rectangle PatchCutter::TakeSlides(size_t most_slides, int most_depth) {
  Extent columns;
  Extent rows;
  const auto around = [](int a, int b, int size) {
    return Meet(Extent{std::min(a, b) - kPatchMargin, std::max(a, b) + kPatchMargin},
                {0, size - 1});
  };
  for (const size_t begin = next_; has_next() && next_ < begin + most_slides; ++next_) {
    const Slide slide = slides_[next_];
    const Extent wider = Join(columns, around(slide.from.x, slide.to.x, position_.width()));
    const Extent taller = Join(rows, around(slide.from.y, slide.to.y, position_.height()));
    const int64_t cells = int64_t{wider.last - wider.first + 1} * (taller.last - taller.first + 1);
    uint8_t depth = 0;
    ForEachCellOf(slide, [&](Cell cell) { depth = std::max(depth, DepthAt(cell)); });
    if (next_ > begin && (depth == most_depth || cells > kMostPatchCells)) break;
    ForEachCellOf(slide, [&](Cell cell) { DepthAt(cell) = depth + 1; });
    columns = wider;
    rows = taller;
  }
  return {columns.first, rows.first, columns.last - columns.first + 1, rows.last - rows.first + 1};
}

void PatchCutter::Replace(size_t number, Slides slides) {
  Stretch& stretch = stretches_[number];
  for (Slide& slide : slides) slide = {slide.from + stretch.corner, slide.to + stretch.corner};
  stretch.replacement = std::move(slides);
  --unreturned_;
}

Slides PatchCutter::Whole() const {
  Slides whole;
  whole.reserve(slides_.size());
  const auto append = [&](std::span<const Slide> more) {
    whole.insert(whole.end(), more.begin(), more.end());
  };
  const std::span<const Slide> original = slides_;
  for (const auto& [begin, end, corner, replacement] : stretches_) {
    append(replacement ? *replacement : original.subspan(begin, end - begin));
  }
  append(original.subspan(next_));
  return whole;
}

}  // namespace ice
