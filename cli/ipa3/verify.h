#pragma once

#include "cli/grade/grade.h"
#include "cli/ipa3/options.h"

namespace ice::polyomino {

// Grades lists of pieces, such as stage 4 prints. A right list has each piece of the size and kind
// exactly once, in any order and any orientation that the kind allows.
GradeReport VerifyLists(const Options& options);

}  // namespace ice::polyomino
