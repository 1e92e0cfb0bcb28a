#include "common/search/estimator.h"

#include <algorithm>
#include <cstdlib>

namespace ice {

Estimate Estimator::Of(Side /*side*/, const Difference& from_target) {
  return std::min<size_t>(from_target.missing.size(), 4095);
}

}  // namespace ice
