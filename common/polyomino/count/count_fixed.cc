// Counts the last three squares of fixed pieces by formula, which saves 55 of every 56 visits.
//
// Let u cells be untried, and let each cell have d untried and f fresh neighbours. The three
// squares are
//
//   three untried cells                       C(u, 3)
//   two, and a fresh cell beside either       the sum over fresh cells of d (u - 1) - C(d, 2)
//   one, and two fresh cells beside it        the sum over untried cells of C(f, 2)
//   one, and a path of two fresh cells        the sum over fresh cells of d f
//
// The grid has no triangles, so nothing is counted twice. Apart from u these are sums of what each
// cell knows of itself, so a running score holds them, and taking a cell changes 13 of its terms.

#include "common/polyomino/count/counters.h"

namespace ice::polyomino {
namespace {

// A cell's f, d and state as bit fields. A cell that is neither fresh nor untried is closed. Wider
// than it needs to be, because the compiler must assume that a store to a byte changes anything.
using Code = uint16_t;
constexpr Code kFreshNeighbour = 1;
constexpr Code kUntriedNeighbour = 1 << 3;
constexpr Code kUntried = 1 << 6;
constexpr Code kFresh = 1 << 7;
constexpr int kCodes = 256;

// What the queueing of a fresh cell adds to its own code, and to its neighbours'.
constexpr int kQueued = kUntried - kFresh;
constexpr int kNeighbourQueued = kUntriedNeighbour - kFreshNeighbour;

// The sum of d over fresh cells in the high half, which multiplies u - 3, and all other terms in
// the low half. Lending the low half 2d keeps it from being negative.
using Score = int32_t;
constexpr int kHalfBits = 16;

constexpr Score ScoreOf(int code) {
  const int f = code % kUntriedNeighbour;
  const int d = code % kUntried / kUntriedNeighbour;
  if ((code & kFresh) != 0) return (d << kHalfBits) + 2 * d + d * f - d * (d - 1) / 2;
  return (code & kUntried) != 0 ? f * (f - 1) / 2 : 0;
}

// For each code, what adding `change` to it adds to the score.
constexpr std::array<Score, kCodes> Gains(int change) {
  std::array<Score, kCodes> gains = {};
  for (int code = 0; code < kCodes; ++code) gains[code] = ScoreOf(code + change) - ScoreOf(code);
  return gains;
}

constexpr auto kGainIfClosed = Gains(-kUntried);
constexpr auto kGainIfNeighbourClosed = Gains(-kUntriedNeighbour);
constexpr std::array kGainIfQueued = {Gains(0), Gains(kQueued)};
constexpr std::array kGainIfNeighboursQueued = {Gains(0), Gains(kNeighbourQueued),
                                                Gains(2 * kNeighbourQueued)};

int64_t WaysToAddThree(int64_t untried, Score score) {
  return untried * (untried - 1) * (untried - 2) / 6 + (untried - 3) * (score >> kHalfBits) +
         (score & ((1 << kHalfBits) - 1));
}

// For each of kSides, 1 when that neighbour of a cell is fresh and otherwise 0.
using FreshSides = std::array<int, 4>;

class FixedCounter {
 public:
  explicit FixedCounter(const Growth& growth) {
    codes_.fill(kFresh + 4 * kFreshNeighbour);
    const auto close_fresh = [&](Cell cell) { Change(cell, -kFresh, -kFreshNeighbour); };
    ForEachCellBeforeOrigin(close_fresh);
    for (const Cell cell : growth.tried()) close_fresh(cell);
    for (const Cell cell : growth.untried()) {
      Change(cell, kQueued, kNeighbourQueued);
      queue_[untried_++] = cell;
    }
  }

  int64_t Count(int remaining) {
    const int64_t untried = untried_;
    if (remaining == 1) return untried;
    if (remaining == 2) return untried * (untried - 1) / 2 + (score_ >> kHalfBits);
    if (remaining == 3) return WaysToAddThree(untried, score_);
    return Descend(0, untried_, remaining, score_);
  }

 private:
  // The plain way to change a cell, for setting up.
  void Change(Cell cell, int own_change, int neighbour_change) {
    const auto add = [&](Cell at, int change) {
      score_ += ScoreOf(codes_[at] + change) - ScoreOf(codes_[at]);
      codes_[at] += change;
    };
    add(cell, own_change);
    for (const Cell side : kSides) add(cell + side, neighbour_change);
  }

  // The untried cells are queue_[begin, end). Leaves the codes as it found them.
  int64_t Descend(int begin, int end, int remaining, Score score) {
    if (remaining == 4) return AddLastFour(begin, end, score);
    int64_t count = 0;
    for (int next = begin; next < end; ++next) {
      const Cell cell = queue_[next];
      score += Close(cell);
      const FreshSides fresh = FreshAround(cell);
      const Score gain = GainOfQueueing(cell, fresh);
      const int new_end = Append(cell, fresh, end);
      Recode(cell, fresh, +1);
      count += Descend(next + 1, new_end, remaining - 1, score + gain);
      Recode(cell, fresh, -1);
    }
    for (int next = begin; next < end; ++next) Reopen(queue_[next]);
    return count;
  }

  int64_t AddLastFour(int begin, int end, Score score) {
    int64_t count = 0;
    for (int next = begin; next < end; ++next) {
      const Cell cell = queue_[next];
      score += Close(cell);
      const FreshSides fresh = FreshAround(cell);
      const int untried = end - next - 1 + fresh[0] + fresh[1] + fresh[2] + fresh[3];
      count += WaysToAddThree(untried, score + GainOfQueueing(cell, fresh));
    }
    for (int next = begin; next < end; ++next) Reopen(queue_[next]);
    return count;
  }

  [[gnu::always_inline]] Score Close(Cell cell) {
    Code* const at = &codes_[cell];
    Score gain = kGainIfClosed[*at];
    *at -= kUntried;
#pragma GCC unroll 4
    for (const Cell side : kSides) {
      gain += kGainIfNeighbourClosed[at[side]];
      at[side] -= kUntriedNeighbour;
    }
    return gain;
  }

  [[gnu::always_inline]] void Reopen(Cell cell) {
    Code* const at = &codes_[cell];
    *at += kUntried;
#pragma GCC unroll 4
    for (const Cell side : kSides) at[side] += kUntriedNeighbour;
  }

  [[gnu::always_inline]] FreshSides FreshAround(Cell cell) const {
    const Code* const at = &codes_[cell];
    return {at[kSides[0]] / kFresh, at[kSides[1]] / kFresh, at[kSides[2]] / kFresh,
            at[kSides[3]] / kFresh};
  }

  // What Recode(cell, fresh, +1) would add to the score.
  [[gnu::always_inline]] Score GainOfQueueing(Cell cell, const FreshSides& fresh) const {
    const Code* const at = &codes_[cell];
    Score gain = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      const int j = (i + 1) % 4;
      gain += kGainIfQueued[fresh[i]][at[kSides[i]]] +
              kGainIfNeighboursQueued[fresh[i]][at[kSides[i] + kSides[i]]] +
              kGainIfNeighboursQueued[fresh[i] + fresh[j]][at[kSides[i] + kSides[j]]];
    }
    return gain;
  }

  // Marks the fresh neighbours of `cell` as untried, or with a `sign` of -1 as fresh again.
  [[gnu::always_inline]] void Recode(Cell cell, const FreshSides& fresh, int sign) {
    Code* const at = &codes_[cell];
    *at += sign * (fresh[0] + fresh[1] + fresh[2] + fresh[3]) * kNeighbourQueued;
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      const int j = (i + 1) % 4;
      at[kSides[i]] += sign * fresh[i] * kQueued;
      at[kSides[i] + kSides[i]] += sign * fresh[i] * kNeighbourQueued;
      at[kSides[i] + kSides[j]] += sign * (fresh[i] + fresh[j]) * kNeighbourQueued;
    }
  }

  // Returns the queue's new end.
  [[gnu::always_inline]] int Append(Cell cell, const FreshSides& fresh, int end) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      queue_[end] = cell + kSides[i];
      end += fresh[i];
    }
    return end;
  }

  int untried_ = 0;
  Score score_ = 0;
  CellQueue queue_ = {};
  Grid<Code> codes_;
};

}  // namespace

uint64_t CountFixed(const Growth& growth, int squares) {
  return FixedCounter(growth).Count(squares);
}

}  // namespace ice::polyomino
