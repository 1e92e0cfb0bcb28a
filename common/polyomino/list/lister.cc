#include "common/polyomino/list/lister.h"

#include "common/polyomino/list/candidate.h"
#include "common/polyomino/list/holes.h"

namespace ice::polyomino {
namespace {

template <Rivals kRivals>
class Lister {
 public:
  Lister(const Query& query, std::vector<Square>& list)
      : query_(query), candidate_(query.size, list, query.symmetry.has_value()) {}

  void List(const Growth& growth) {
    const auto see = [&](Cell cell) { seen_[cell] = true; };
    ForEachCellBeforeOrigin(see);
    std::ranges::for_each(growth.tried(), see);
    std::ranges::for_each(growth.untried(), see);
    std::ranges::copy(growth.untried(), queue_.begin());

    Outline outline = Outline::StartingAt(SquareAt(kOrigin));
    int remaining = query_.size;
    int holes = 0;
    for (const Cell cell : growth.taken()) {
      candidate_.Put(remaining--, SquareAt(cell));
      outline = outline.With(SquareAt(cell));
      holes += HolesAddedBy(cell);
      MarkRing(cell);
    }
    Descend(0, static_cast<int>(growth.untried().size()), remaining, outline, holes);
  }

 private:
  // The untried cells are queue_[begin, end).
  void Descend(int begin, int end, int remaining, const Outline& outline, int holes) {
    if (remaining == 1) return AddLast(begin, end, outline, holes);
    for (int next = begin; next < end; ++next) {
      const Cell cell = queue_[next];
      const Outline grown = outline.With(SquareAt(cell));
      const bool stays_too_high = grown.Excess() + remaining - 1 < 0;
      if (kRivals != Rivals::kNone && stays_too_high) continue;
      candidate_.Put(remaining, SquareAt(cell));
      const int new_holes = holes + HolesAddedBy(cell);
      MarkRing(cell);

      std::array<bool, kSides.size()> was_seen;
      int new_end = end;
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) {
        was_seen[i] = std::exchange(seen_[cell + kSides[i]], true);
        queue_[new_end] = cell + kSides[i];
        new_end += static_cast<int>(!was_seen[i]);
      }
      Descend(next + 1, new_end, remaining - 1, grown, new_holes);
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) seen_[cell + kSides[i]] = was_seen[i];
      MarkRing(cell);
    }
  }

  [[gnu::always_inline]] void AddLast(int begin, int end, Outline outline, int holes) {
    for (int next = begin; next < end; ++next) {
      const Cell cell = queue_[next];
      if (query_.no_holes && holes + HolesAddedBy(cell) != 0) continue;
      candidate_.Put(1, SquareAt(cell));
      candidate_.Offer<kRivals>(outline.With(SquareAt(cell)));
    }
  }

  int HolesAddedBy(Cell cell) const { return kHolesAdded[rings_[cell]]; }

  // Tells the cell's neighbours that it is taken or, the second time, that it no longer is.
  void MarkRing(Cell cell) {
    if (!query_.no_holes) return;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) rings_[cell - kRing[i]] ^= 1 << i;
  }

  const Query query_;
  Candidate candidate_;
  CellQueue queue_ = {};
  Grid<bool> seen_ = {};
  Grid<uint8_t> rings_ = {};  // All zero unless holes matter.
};

}  // namespace

void ListPieces(const Query& query, const Growth& growth, std::vector<Square>& list) {
  if (query.kind == Kind::kFixed) return Lister<Rivals::kNone>(query, list).List(growth);
  if (query.kind == Kind::kOneSided) return Lister<Rivals::kTurned>(query, list).List(growth);
  Lister<Rivals::kAll>(query, list).List(growth);
}

}  // namespace ice::polyomino
