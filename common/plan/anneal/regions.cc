#include "common/plan/anneal/regions.h"

#include <algorithm>

#include "common/plan/draft/for_each_cell.h"

namespace ice {
namespace {

// In tiles. A narrower region has too many slides that cross its edge.
constexpr int kNarrowestRegion = 3;

// The line of tiles just outside one side.
Rectangle Beside(Rectangle tiles, Direction side) {
  const auto [x, y, width, height] = tiles;
  if (IsHorizontal(side)) return {side == Direction::kEast ? x + width : x - 1, y, 1, height};
  return {x, side == Direction::kSouth ? y + height : y - 1, width, 1};
}

Rectangle Spanning(Rectangle a, Rectangle b) {
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.width, b.x + b.width) - x,
          std::max(a.y + a.height, b.y + b.height) - y};
}

bool Touch(Rectangle a, Rectangle b) {
  const Rectangle both = Spanning(a, b);
  return both.width <= a.width + b.width && both.height <= a.height + b.height;
}

}  // namespace

Regions::Regions(const Board& board, int tile_side)
    : board_(board),
      layout_(board),
      tile_side_(tile_side),
      tile_columns_((board.width() - 1) / tile_side + 1),
      tile_rows_((board.height() - 1) / tile_side + 1),
      tiles_(tile_columns_ * tile_rows_) {}

void Regions::AddFlaw(Spot spot) {
  const Cell cell = layout_.CellOf(spot);
  const Cell tile = {cell.x / tile_side_, cell.y / tile_side_};
  if (At(tile).flaws.empty()) waiting_.push_back({tile, At(tile).visits});
  At(tile).flaws.push_back(spot);
  ++flaws_;
}

bool Regions::IsFree(Rectangle tiles) const {
  return Rectangle{0, 0, tile_columns_, tile_rows_}.Contains({tiles.x, tiles.y}) &&
         std::ranges::none_of(out_, [tiles](Rectangle other) { return Touch(tiles, other); });
}

int64_t Regions::FlawsIn(Rectangle tiles) {
  int64_t flaws = 0;
  ForEachCell(tiles, [&](Cell tile) { flaws += std::ssize(At(tile).flaws); });
  return flaws;
}

std::optional<Cell> Regions::PickFirstTile() {
  for (auto entry = waiting_.begin(); entry != waiting_.end();) {
    if (entry->visits != At(entry->tile).visits) {
      entry = waiting_.erase(entry);
    } else if (IsFree({entry->tile.x, entry->tile.y, 1, 1})) {
      return entry->tile;
    } else {
      ++entry;
    }
  }
  return std::nullopt;
}

Rectangle Regions::Grow(Cell first, int64_t enough_flaws, QuickRandom& random) {
  Rectangle tiles = {first.x, first.y, 1, 1};
  int64_t flaws = FlawsIn(tiles);
  std::vector<Direction> sides(kDirections.begin(), kDirections.end());
  while (!sides.empty()) {
    const Direction side = sides[random.Below(static_cast<int>(sides.size()))];
    const Rectangle more = Beside(tiles, side);
    const bool narrow = (IsHorizontal(side) ? tiles.width : tiles.height) < kNarrowestRegion;
    if (IsFree(more) && (narrow || flaws + FlawsIn(more) <= enough_flaws)) {
      flaws += FlawsIn(more);
      tiles = Spanning(tiles, more);
    } else {
      std::erase(sides, side);
    }
  }
  return tiles;
}

std::optional<Regions::Region> Regions::Take(int64_t enough_flaws, QuickRandom& random) {
  const std::optional<Cell> first = PickFirstTile();
  if (!first) return std::nullopt;
  const Rectangle tiles = out_.emplace_back(Grow(*first, enough_flaws, random));
  const Cell corner = {tiles.x * tile_side_, tiles.y * tile_side_};
  Region region = {
      tiles,
      {corner.x, corner.y, std::min(tiles.width * tile_side_, board_.width() - corner.x),
       std::min(tiles.height * tile_side_, board_.height() - corner.y)}};
  ForEachCell(tiles, [&](Cell tile) {
    std::vector<Spot>& flaws = At(tile).flaws;
    region.suspects.insert(region.suspects.end(), flaws.begin(), flaws.end());
    flaws.clear();
    ++At(tile).visits;
  });
  region.flaws = std::ssize(region.suspects);
  return region;
}

void Regions::GiveBack(const Region& region) {
  std::erase(out_, region.tiles);
  flaws_ -= region.flaws;
  for (const Spot spot : region.suspects) AddFlaw(spot);
}

}  // namespace ice
