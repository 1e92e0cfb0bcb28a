#include "common/board/readers/grey_collector.h"

#include <utility>

#include "common/base/status_macros.h"
#include "common/board/readers/readers.h"

namespace ice {

absl::Status GreyCollector::Begin(int64_t width, int64_t height) {
  ICE_RETURN_IF_ERROR(next_.Begin(width, height));
  ICE_RETURN_IF_ERROR(ClaimFor("the picture", 2 * width * height, claim_));
  on_paper_ = GreyImage(static_cast<int>(width), static_cast<int>(height));
  silhouette_ = on_paper_;
  return absl::OkStatus();
}

void GreyCollector::Add(Cell first, int stride, std::span<const Colour> pixels) {
  next_.Add(first, stride, pixels);
  Cell cell = first;
  for (const Colour pixel : pixels) {
    on_paper_[cell] = pixel.Lightness() >> 8;
    silhouette_[cell] = (Colour::kFull - pixel.opacity) >> 8;
    has_clear_pixel_ |= pixel.IsClear();
    // Rounding garbles the colour of a faint pixel.
    if (pixel.opacity > Colour::kFull / 4) solid_colours_.Add({pixel.red, pixel.green, pixel.blue});
    cell.x += stride;
  }
}

GreyImage GreyCollector::TakeGreys() {
  const bool is_shape = has_clear_pixel_ && solid_colours_.width() <= Colour::kNear;
  return std::move(is_shape ? silhouette_ : on_paper_);
}

}  // namespace ice
