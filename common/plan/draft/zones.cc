#include "common/plan/draft/zones.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "common/plan/draft/for_each_cell.h"

namespace ice {
namespace {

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

Zones::Zones(const Board& board, int tile_side, std::function<int(Spot)> charge_of)
    : board_(board),
      charge_of_(std::move(charge_of)),
      layout_(board),
      tile_side_(tile_side),
      tile_columns_((board.width() - 1) / tile_side + 1),
      tile_rows_((board.height() - 1) / tile_side + 1),
      tiles_(tile_columns_ * tile_rows_) {}

void Zones::AddFlaw(Spot spot) {
  const Cell cell = layout_.CellOf(spot);
  const Cell tile = {cell.x / tile_side_, cell.y / tile_side_};
  if (At(tile).flaws.empty()) waiting_.push_back({tile, At(tile).visits});
  At(tile).flaws.push_back(spot);
  At(tile).charge += charge_of_(spot);
  ++flaws_;
}

Rectangle Zones::WithNeighbours(Rectangle tiles) const {
  return Intersection(Inset(tiles, -1), {0, 0, tile_columns_, tile_rows_});
}

void Zones::Claim(Rectangle tiles, int change) {
  out_ += change;
  ForEachCell(WithNeighbours(tiles), [&](Cell tile) { At(tile).claims += change; });
}

Zones::Contents Zones::ContentsOf(Rectangle tiles) {
  Contents contents;
  ForEachCell(tiles, [&](Cell place) {
    const Tile& tile = At(place);
    contents.flaws += std::ssize(tile.flaws);
    contents.charge += tile.charge;
    contents.claimed = contents.claimed || tile.claims > 0;
    contents.reserved = contents.reserved || tile.reserved_in == takes_;
  });
  return contents;
}

std::optional<Rectangle> Zones::PickFirstTiles() {
  ++takes_;
  for (auto entry = waiting_.begin(); entry != waiting_.end();) {
    if (entry->visits != At(entry->tile).visits) {
      entry = waiting_.erase(entry);
      continue;
    }
    const Rectangle tiles = WithNeighbours({entry->tile.x, entry->tile.y, 1, 1});
    const Contents contents = ContentsOf(tiles);
    if (contents.free()) return tiles;
    if (contents.claimed) {
      ForEachCell(WithNeighbours(tiles), [&](Cell near) { At(near).reserved_in = takes_; });
    }
    ++entry;
  }
  return std::nullopt;
}

Rectangle Zones::Grow(Rectangle tiles, int64_t enough_flaws, QuickRandom& random) {
  Contents held = ContentsOf(tiles);
  std::vector<Direction> sides(kDirections.begin(), kDirections.end());
  while (!sides.empty()) {
    const Direction side = sides[random.Below(static_cast<int>(sides.size()))];
    const Rectangle more = Beside(tiles, side);
    if (Rectangle{0, 0, tile_columns_, tile_rows_}.Contains({more.x, more.y})) {
      const Contents added = ContentsOf(more);
      const Contents sum = {held.flaws + added.flaws, held.charge + added.charge};
      if (added.free() && sum.flaws - std::abs(sum.charge) <= enough_flaws) {
        held = sum;
        tiles = Spanning(tiles, more);
        continue;
      }
    }
    std::erase(sides, side);
  }
  return tiles;
}

std::optional<Zones::Zone> Zones::Take(int64_t enough_flaws, QuickRandom& random) {
  const std::optional<Rectangle> first = PickFirstTiles();
  if (!first) return std::nullopt;
  const Rectangle tiles = Grow(*first, enough_flaws, random);
  Claim(tiles, +1);
  const Cell corner = {tiles.x * tile_side_, tiles.y * tile_side_};
  Zone zone = {tiles,
               {corner.x, corner.y, std::min(tiles.width * tile_side_, board_.width() - corner.x),
                std::min(tiles.height * tile_side_, board_.height() - corner.y)}};
  ForEachCell(tiles, [&](Cell tile) {
    std::vector<Spot>& flaws = At(tile).flaws;
    zone.suspects.insert(zone.suspects.end(), flaws.begin(), flaws.end());
    flaws.clear();
    At(tile).charge = 0;
    ++At(tile).visits;
  });
  zone.flaws = std::ssize(zone.suspects);
  return zone;
}

void Zones::GiveBack(const Zone& zone) {
  Claim(zone.tiles, -1);
  flaws_ -= zone.flaws;
  for (const Spot spot : zone.suspects) AddFlaw(spot);
}

}  // namespace ice
