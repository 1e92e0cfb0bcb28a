#pragma once

#include "common/search/field.h"
#include "common/search/frontier.h"
#include "common/search/space.h"

namespace ice {

// Guesses how far a position is from the root of the other side. It only orders the frontier, so a
// bad guess costs time and never an answer.
class Estimator {
 public:
  explicit Estimator(const Field& /*field*/) {}

  Estimate Of(Side side, const Difference& from_target);
};

}  // namespace ice
