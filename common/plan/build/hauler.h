#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/base/limits.h"
#include "common/base/random.h"
#include "common/plan/build/blueprint.h"
#include "common/plan/build/front.h"
#include "common/plan/build/haul_finder.h"
#include "common/plan/build/progress.h"
#include "common/plan/build/tiers.h"

namespace ice::build {

// Brings a backward front into line with a blueprint, a haul at a time, and in rounds over all the
// flaws. Those that would be hardest to reach later come first.
//
// It is quick wherever there are bits to turn against. On wide open ice most hauls need props.
class Hauler {
 public:
  // The front must outlive the hauler.
  Hauler(Front& front, Blueprint blueprint, uint64_t seed);
  Hauler(const Hauler&) = delete;
  Hauler& operator=(const Hauler&) = delete;

  // Works on one flaw. It is stuck after several rounds that have gained nothing.
  Progress Advance();

  // Gives it another few rounds when it is stuck, after the front was changed from outside.
  void Resume();

  const Blueprint& blueprint() const { return blueprint_; }
  int64_t CountFlaws() const { return blueprint_.FlawsOf(front_.board()).CountBits(); }
  Effort effort() const { return effort_ + finder_.effort(); }

 private:
  Progress BeginRound();
  void StirAndHaul();
  void DrawUpAgenda(const Board& flaws, const Board& crowds);
  void Mend(Cell flaw);
  bool MendWithProps(Cell flaw);
  bool FlipWithProps(Cell cell, int tier, int depth, std::vector<Cell>& left_over);
  int64_t LooksFor(Cell cell) const;
  bool Flips(Cell cell, HaulFinder::Search search);

  Front& front_;
  const Blueprint blueprint_;
  Random random_;
  HaulFinder finder_;
  std::optional<Tiers> tiers_;  // From the first round on.

  std::vector<Cell> agenda_;  // The next flaw is the last.
  int doublings_ = 0;         // Of the searches that may go far.
  bool shortages_search_far_ = false;
  int64_t fewest_flaws_ = INT64_MAX;
  int rounds_ = 0;
  int idle_rounds_ = 0;
  Effort effort_ = 0;  // Apart from the finder's.
};

}  // namespace ice::build
