// What `ice` tells people on standard error. None of it is meant for scripts.

#pragma once

#include <string>
#include <vector>

#include "common/job/stats.h"
#include "common/proof/find/refutation.h"
#include "common/search/driver/search.h"
#include "common/solver/solver.h"

namespace ice {

// For --explain: the reason, the cells behind it and the steps that it rests on. Whole lines.
std::string Explain(const Refutation& why);

// For the progress line.
std::string DescribeProgress(const SearchStats& stats);

// For --stats. Whole lines.
std::string TabulateStats(const std::vector<EngineStats>& stats);
std::string TabulateStats(const SearchStats& stats);
std::string TabulateWorkers(const JobStats& stats);  // Empty when no worker took part.

// "1 move", "1,200 moves".
std::string CountOf(int64_t count, absl::string_view noun);

}  // namespace ice
