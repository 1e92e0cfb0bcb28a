#include "common/solver/engines/search_witness.h"

#include <cstdint>
#include <span>
#include <utility>

#include "common/base/status_macros.h"
#include "common/proof/certificate/position_writer.h"

namespace ice {
namespace {

// About a millisecond's worth.
constexpr int64_t kPositionsPerLimitCheck = 4096;

}  // namespace

SearchRanDry WitnessOf(const Search& search, RanDry dry) {
  SearchRanDry witness = {dry.side == Side::kForward ? Way::kForward : Way::kBackward,
                          dry.positions};
  if (const std::shared_ptr<const Pruning> pruning = search.pruning()) {
    witness.chain = pruning->chain;
    for (const WindowTable& table : pruning->windows) witness.tables.push_back(table.cells);
  }
  return witness;
}

absl::StatusOr<std::shared_ptr<const PositionList>> ListPositions(Search& search, Side side,
                                                                  const Puzzle& puzzle,
                                                                  const Limits& limits) {
  const std::shared_ptr<const Pruning> pruning = search.pruning();
  PositionWriter writer(side == Side::kForward ? puzzle.start : puzzle.end,
                        pruning ? pruning->windows : std::span<const WindowTable>(),
                        limits.threads);
  int64_t listed = 0;
  const auto add = [&](const Difference& from_root) {
    if (++listed % kPositionsPerLimitCheck == 0) ICE_RETURN_IF_ERROR(limits.Check());
    return writer.Add(from_root.extra, from_root.missing);
  };
  ICE_RETURN_IF_ERROR(search.ForEachPosition(side, add));
  return std::move(writer).Finish();
}

}  // namespace ice
