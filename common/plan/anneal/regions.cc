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

Rectangle Regions::WithNeighbours(Rectangle tiles) const {
  const int x = std::max(tiles.x - 1, 0);
  const int y = std::max(tiles.y - 1, 0);
  return {x, y, std::min(tiles.x + tiles.width + 1, tile_columns_) - x,
          std::min(tiles.y + tiles.height + 1, tile_rows_) - y};
}

void Regions::Claim(Rectangle tiles, int change) {
  out_ += change;
  ForEachCell(WithNeighbours(tiles), [&](Cell tile) { At(tile).claims += change; });
}

bool Regions::IsFree(Rectangle tiles) {
  if (!Rectangle{0, 0, tile_columns_, tile_rows_}.Contains({tiles.x, tiles.y})) return false;
  bool free = true;
  ForEachCell(tiles, [&](Cell tile) {
    free = free && At(tile).claims == 0 && At(tile).reserved_in != takes_;
  });
  return free;
}

int64_t Regions::FlawsIn(Rectangle tiles) {
  int64_t flaws = 0;
  ForEachCell(tiles, [&](Cell tile) { flaws += std::ssize(At(tile).flaws); });
  return flaws;
}

std::optional<Cell> Regions::PickFirstTile() {
  ++takes_;
  for (auto entry = waiting_.begin(); entry != waiting_.end();) {
    if (entry->visits != At(entry->tile).visits) {
      entry = waiting_.erase(entry);
      continue;
    }
    const Rectangle tile = {entry->tile.x, entry->tile.y, 1, 1};
    if (IsFree(tile)) return entry->tile;
    if (At(entry->tile).claims > 0) {
      ForEachCell(WithNeighbours(tile), [&](Cell near) { At(near).reserved_in = takes_; });
    }
    ++entry;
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
  const Rectangle tiles = Grow(*first, enough_flaws, random);
  Claim(tiles, +1);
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
  Claim(region.tiles, -1);
  flaws_ -= region.flaws;
  for (const Spot spot : region.suspects) AddFlaw(spot);
}

}  // namespace ice
