// Counts fixed pieces without holes. Each cell knows which of its eight neighbours are taken, and
// so what taking it does to the number of holes. A running census of the untried cells that would
// keep that number, and of those that would lower it, counts the last square.

#include <algorithm>

#include "common/polyomino/count/counters.h"
#include "common/polyomino/list/holes.h"

namespace ice::polyomino {
namespace {

// A cell's ring, as HolesAdded() reads it, below its state.
using RingCode = uint16_t;
constexpr RingCode kRingBits = 0xFF;
constexpr RingCode kIsUntried = 1 << 8;
constexpr RingCode kIsFresh = 1 << 9;
constexpr int kRingCodes = 3 << 8;

// Byte h counts the untried cells that would leave no hole in a piece with h holes.
using Census = uint16_t;
constexpr int kMostHolesFilled = 1;

constexpr Census CensusOf(int code) {
  const int added = HolesAdded(code & kRingBits);
  return (code & kIsUntried) != 0 && added <= 0 ? 1 << (-8 * added) : 0;
}

// The code of a cell's neighbour kRing[i], once the cell is taken.
constexpr RingCode Beside(RingCode code, int i) {
  const int queued = i % 2 == 0 ? (code & kIsFresh) / 2 : 0;
  return code - queued + (1 << (i + 4) % 8);
}

struct CensusTables {
  std::array<Census, kRingCodes> own;
  std::array<std::array<Census, kRingCodes>, kRing.size()> gain_beside;
};

constexpr CensusTables kCensus = [] {
  CensusTables tables = {};
  for (RingCode code = 0; code < kRingCodes; ++code) {
    tables.own[code] = CensusOf(code);
    for (int i = 0; i < 8; ++i) {
      tables.gain_beside[i][code] = CensusOf(Beside(code, i)) - tables.own[code];
    }
  }
  return tables;
}();

int WaysToAddOne(int holes, Census census) {
  return static_cast<int>(uint64_t{census} >> 8 * std::min(holes, kMostHolesFilled + 1) & 0xFF);
}

class HolelessCounter {
 public:
  explicit HolelessCounter(const Growth& growth) {
    codes_.fill(kIsFresh);
    ForEachCellBeforeOrigin([&](Cell cell) { codes_[cell] = 0; });
    for (const Cell cell : growth.tried()) codes_[cell] = 0;
    for (const Cell cell : growth.untried()) {
      codes_[cell] = kIsUntried;
      queue_[untried_++] = cell;
    }
    for (const Cell cell : growth.taken()) {
      holes_ += HolesAddedBy(cell);
      Take(cell, untried_);
    }
  }

  uint64_t Count(int remaining) {
    Census census = 0;
    for (int i = 0; i < untried_; ++i) census += kCensus.own[codes_[queue_[i]]];
    if (remaining == 1) return WaysToAddOne(holes_, census);
    return Descend(0, untried_, remaining, holes_, census);
  }

 private:
  // The untried cells are queue_[begin, end). Leaves the codes as it found them.
  uint64_t Descend(int begin, int end, int remaining, int holes, Census census) {
    if (remaining == 2) return AddLastTwo(begin, end, holes, census);
    uint64_t count = 0;
    for (int next = begin; next < end; ++next) {
      const Cell cell = queue_[next];
      census -= Close(cell);
      const Census gain = GainOfTaking(cell);
      std::array<RingCode, kRing.size()> before;
#pragma GCC unroll 8
      for (int i = 0; i < 8; ++i) before[i] = codes_[cell + kRing[i]];
      const int new_end = Take(cell, end);
      count += Descend(next + 1, new_end, remaining - 1, holes + HolesAddedBy(cell), census + gain);
#pragma GCC unroll 8
      for (int i = 0; i < 8; ++i) codes_[cell + kRing[i]] = before[i];
    }
    for (int next = begin; next < end; ++next) codes_[queue_[next]] += kIsUntried;
    return count;
  }

  uint64_t AddLastTwo(int begin, int end, int holes, Census census) {
    uint64_t count = 0;
    for (int next = begin; next < end; ++next) {
      const Cell cell = queue_[next];
      census -= Close(cell);
      count += WaysToAddOne(holes + HolesAddedBy(cell), census + GainOfTaking(cell));
    }
    for (int next = begin; next < end; ++next) codes_[queue_[next]] += kIsUntried;
    return count;
  }

  int HolesAddedBy(Cell cell) const { return kHolesAdded[codes_[cell] & kRingBits]; }

  // Returns what the cell had added to the census.
  Census Close(Cell cell) {
    const Census own = kCensus.own[codes_[cell]];
    codes_[cell] -= kIsUntried;
    return own;
  }

  [[gnu::always_inline]] Census GainOfTaking(Cell cell) const {
    const RingCode* const at = &codes_[cell];
    Census gain = 0;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) gain += kCensus.gain_beside[i][at[kRing[i]]];
    return gain;
  }

  // Returns the queue's new end.
  [[gnu::always_inline]] int Take(Cell cell, int end) {
    RingCode* const at = &codes_[cell];
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
      if (i % 2 == 0) {
        queue_[end] = cell + kRing[i];
        end += at[kRing[i]] / kIsFresh;
      }
      at[kRing[i]] = Beside(at[kRing[i]], i);
    }
    return end;
  }

  int untried_ = 0;
  int holes_ = 0;
  CellQueue queue_ = {};
  Grid<RingCode> codes_;
};

}  // namespace

uint64_t CountFixedWithoutHoles(const Growth& growth) {
  return HolelessCounter(growth).Count(growth.remaining());
}

}  // namespace ice::polyomino
