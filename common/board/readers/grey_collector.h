#pragma once

#include "common/base/memory_budget.h"
#include "common/board/grey_image.h"
#include "common/board/readers/pixels.h"

namespace ice {

// Turns an image into greys, and passes its pixels on to another sink.
//
// The greys are how the image looks on white paper. But a shape of one colour on a transparent
// ground counts as black, since a white or yellow logo would vanish there.
//
// Claims two bytes for each pixel.
class GreyCollector : public PixelSink {
 public:
  GreyCollector(PixelSink& next, MemoryClaim& claim) : next_(next), claim_(claim) {}

  absl::Status Begin(int64_t width, int64_t height) override;
  void Add(Cell first, int stride, std::span<const Colour> pixels) override;

  GreyImage TakeGreys();

 private:
  PixelSink& next_;
  MemoryClaim& claim_;
  GreyImage on_paper_;
  GreyImage silhouette_;
  ColourSpread solid_colours_;
  bool has_clear_pixel_ = false;
};

}  // namespace ice
