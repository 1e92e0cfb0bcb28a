#include "common/board/readers/ink_sorter.h"

#include <cstdlib>
#include <utility>

#include "absl/strings/str_format.h"
#include "common/base/status_macros.h"
#include "common/board/readers/readers.h"

namespace ice {

// White is white at any opacity, since it looks the same on white paper.
bool InkSorter::Ink::Suits(Colour colour) const {
  if (first.IsWhite() && colour.IsWhite()) return true;
  ColourSpread wider = spread;
  wider.Add(colour);
  return wider.width() <= Colour::kNear;
}

absl::Status InkSorter::Begin(int64_t width, int64_t height) {
  for (Ink& ink : inks_) {
    ICE_ASSIGN_OR_RETURN(ink.cells, AllocateBoard(width, height, claim_));
  }
  return absl::OkStatus();
}

void InkSorter::Add(Cell first, int stride, std::span<const Colour> pixels) {
  if (third_colour_) return;
  Cell cell = first;
  Ink* ink = nullptr;
  for (size_t i = 0; i < pixels.size(); ++i, cell.x += stride) {
    if (pixels[i].IsClear()) {
      has_clear_pixel_ = true;
      has_faint_pixel_ |= pixels[i].opacity > 0;
      continue;
    }
    if (i == 0 || pixels[i] != pixels[i - 1]) ink = InkFor(pixels[i]);
    if (ink == nullptr) {
      third_colour_ = cell;
      return;
    }
    ink->cells.Set(cell);
  }
}

InkSorter::Ink* InkSorter::InkFor(Colour colour) {
  size_t index = 0;
  while (index < inks_in_use_ && !inks_[index].Suits(colour)) ++index;
  if (index == inks_.size()) return nullptr;
  if (index == inks_in_use_) inks_[inks_in_use_++].first = colour;
  inks_[index].spread.Add(colour);
  return &inks_[index];
}

absl::StatusOr<Board> InkSorter::TakeBoard() {
  if (third_colour_) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the image has more than two colours, the third at (%d, %d)",
                        third_colour_->x, third_colour_->y));
  }
  if (inks_in_use_ == 0) {
    if (has_faint_pixel_) return absl::InvalidArgumentError("the image is nearly transparent");
    return std::exchange(inks_[0].cells, {});
  }
  ICE_ASSIGN_OR_RETURN(Ink* const bits, inks_in_use_ == 1 ? ChooseAmongOne() : ChooseAmongTwo());
  return std::exchange(bits->cells, {});
}

absl::StatusOr<InkSorter::Ink*> InkSorter::ChooseAmongOne() {
  auto& [ink, unused] = inks_;
  if (has_clear_pixel_) {
    if (ink.spread.width() <= Colour::kNear) return &ink;
    return absl::InvalidArgumentError("the image is white, and partly transparent");
  }
  // A mask of the levels 0 and 1 looks all black, but is surely not meant as a full board.
  if (ink.spread.width() > 0) {
    return absl::InvalidArgumentError("the image's colours are too much alike to tell apart");
  }
  if (ink.first.IsBlack()) return &ink;
  if (ink.first.IsWhite()) return &unused;
  return absl::InvalidArgumentError("the image is all one colour, which may be bits or ice");
}

absl::StatusOr<InkSorter::Ink*> InkSorter::ChooseAmongTwo() {
  auto& [one, other] = inks_;
  if (has_clear_pixel_ && !one.first.IsWhite() && !other.first.IsWhite()) {
    return absl::InvalidArgumentError("the image has two colours on a transparent ground");
  }
  const int lighter_by = one.first.Lightness() - other.first.Lightness();
  // Two inks that merely divide a smooth shade between them are as close as their own colours are.
  const int noise = std::max({one.spread.width(), other.spread.width(), Colour::kNear / 2});
  const bool stark = lighter_by > 0 ? other.first.IsBlack() && one.first.IsWhite()
                                    : one.first.IsBlack() && other.first.IsWhite();
  if (!stark && std::abs(lighter_by) <= 2 * noise) {
    return absl::InvalidArgumentError("neither of the image's two colours is clearly the darker");
  }
  Ink& darker = lighter_by > 0 ? other : one;
  const Ink& lighter = lighter_by > 0 ? one : other;
  // On white paper the ground of a white icon is the darker, if it is not quite transparent.
  if (darker.first.opacity < lighter.first.opacity / 2) {
    return absl::InvalidArgumentError(
        "the darker of the image's two colours is mostly transparent");
  }
  return &darker;
}

}  // namespace ice
