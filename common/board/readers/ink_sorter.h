#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "absl/status/statusor.h"
#include "common/base/memory_budget.h"
#include "common/board/board.h"
#include "common/board/readers/pixels.h"

namespace ice {

// Finds the bits of an image that was drawn cell by cell, in whatever colours.
//
// It sorts the pixels that are not transparent into at most two inks, each of nearly equal colours.
// Of two inks the darker is the bits, and so is a single ink on a transparent ground. It refuses an
// image that two people could read differently, because a misread board grades answers wrongly.
//
// Claims a board for each ink, and leaves the claim with only the one that it returns.
class InkSorter : public PixelSink {
 public:
  explicit InkSorter(MemoryClaim& claim) : claim_(claim) {}
  InkSorter(const InkSorter&) = delete;
  InkSorter& operator=(const InkSorter&) = delete;
  ~InkSorter() override { claim_.Shrink(inks_[0].cells.bytes() + inks_[1].cells.bytes()); }

  absl::Status Begin(int64_t width, int64_t height) override;
  void Add(Cell first, int stride, std::span<const Colour> pixels) override;

  // Call it once. InvalidArgument says what is ambiguous.
  absl::StatusOr<Board> TakeBoard();

 private:
  struct Ink {
    bool Suits(Colour colour) const;

    Colour first;
    ColourSpread spread;
    Board cells;
  };

  // Null for a third colour.
  Ink* InkFor(Colour colour);

  // Each returns the ink whose cells are the bits. For a blank board that is the unused one.
  absl::StatusOr<Ink*> ChooseAmongOne();
  absl::StatusOr<Ink*> ChooseAmongTwo();

  MemoryClaim& claim_;
  std::array<Ink, 2> inks_;
  size_t inks_in_use_ = 0;
  bool has_clear_pixel_ = false;
  bool has_faint_pixel_ = false;  // One that counts as clear, but is not wholly so.
  std::optional<Cell> third_colour_;
};

}  // namespace ice
