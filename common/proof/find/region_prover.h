#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "common/base/limits.h"
#include "common/board/board.h"
#include "common/proof/find/pattern_explorer.h"
#include "common/proof/find/pruning.h"
#include "common/proof/find/refutation.h"
#include "common/proof/find/table_shelf.h"
#include "common/proof/find/usable_slides.h"

namespace ice {

// The sizes of windows, in cells that can still change. Each costs up to 16 times the last.
inline constexpr std::array kWindowSizes = {1, 4, 8, 12, 16, 20, 24};

// Window proofs within one region of the board.
//
// A window sees only its own cells and lets the rest be whatever a slide needs, so every real
// solution is also a path in the window. A slide on no such path is in no solution and is deleted,
// which makes other windows stricter. A window without any path refutes the puzzle. Between
// surveys of windows, slides that no play can get to are deleted too.
class RegionProver {
 public:
  // An estimate from above, for windows of up to kWindowSizes[level] cells.
  static size_t BytesFor(Rectangle region, int level);

  // `hull` is that of the start. Neither side of the region is past UsableSlides::kMaxSide.
  RegionProver(const Puzzle& puzzle, const Board& hull, Rectangle region, bool use_closure);

  // Does a fraction of a millisecond's work, and returns how much. Not to be called once there is a
  // refutation or every size has settled.
  Effort Step();

  // A size of window has settled once a whole survey with it has deleted nothing. This counts the
  // kWindowSizes that have, from the smallest. It rises before any window of the next size is made,
  // so the caller can stop there, or claim the memory for that size first.
  int settled_sizes() const { return settled_sizes_; }

  const std::optional<Refutation>& refutation() const { return refutation_; }
  int64_t explored_windows() const { return explored_windows_; }
  int64_t deletions() const { return std::ssize(chain_.steps); }  // Steps that deleted slides.

  // Only for a region that is the whole board.
  Pruning MakePruning(bool with_slides) const;

 private:
  void DeleteUnreachable();
  void BeginSurvey();
  void EndSurvey();
  void BeginWindow();
  void ExploreWindow();
  void EndWindow();
  void Record(Deduction::Rule rule);
  std::vector<Cell> WindowOnBoard() const;

  const Rectangle region_;
  const bool use_closure_;
  const Puzzle puzzle_;  // Cut down to the region, like everything below.
  Board open_;           // The cells not yet known to stay as they are.
  UsableSlides slides_;
  UsableSlides::Deletions deleted_;  // By the step that is not yet in the chain.
  Chain chain_;
  TableShelf shelf_;
  std::optional<Refutation> refutation_;

  // A survey tries the windows of one size, the most promising first.
  int level_ = 0;  // An index into kWindowSizes.
  int settled_sizes_ = 0;
  bool in_survey_ = false;
  std::vector<Rectangle> survey_;
  int64_t deletions_at_survey_ = 0;
  int64_t work_at_survey_ = 0;
  int64_t work_at_restart_ = 0;

  // By a hash of a window's cells: its number of steps when it was last explored. Steps only ever
  // vanish, so the same number means nothing new. A clash can only make a proof go unnoticed.
  absl::flat_hash_map<uint64_t, size_t> known_steps_;

  std::vector<Cell> window_;
  uint64_t window_hash_ = 0;
  UsableSlides::Projection projection_;
  PatternExplorer explorer_;

  int64_t work_ = 0;  // In units of the time that one word of a pattern set takes.
  int64_t explored_windows_ = 0;
};

}  // namespace ice
