#include "tests/support/naive_solver.h"

#include <utility>

namespace ice {
namespace {

std::string AsText(const Board& board) {
  std::string text(board.area(), '.');
  board.ForEachBit([&](Cell cell) { text[cell.y * board.width() + cell.x] = '#'; });
  return text;
}

std::vector<std::string> NaiveSuccessors(const std::string& position, int width, int height) {
  const auto inside = [&](int x, int y) { return x >= 0 && x < width && y >= 0 && y < height; };
  std::vector<std::string> successors;
  for (int from = 0; from < width * height; ++from) {
    if (position[from] != '#') continue;
    for (const auto& [dx, dy] : {std::pair(0, -1), {0, 1}, {-1, 0}, {1, 0}}) {
      int x = from % width;
      int y = from / width;
      while (inside(x + dx, y + dy) && position[(y + dy) * width + x + dx] == '.') {
        x += dx;
        y += dy;
      }
      const int to = y * width + x;
      if (to == from || !inside(x + dx, y + dy)) continue;
      std::string& successor = successors.emplace_back(position);
      std::swap(successor[from], successor[to]);
    }
  }
  return successors;
}

}  // namespace

NaiveSolver::NaiveSolver(const Board& start)
    : width_(start.width()),
      height_(start.height()),
      queue_{AsText(start)},
      distances_{{AsText(start), 0}} {
  for (size_t next = 0; next < queue_.size(); ++next) {
    const int distance = distances_.at(queue_[next]);
    for (std::string& successor : NaiveSuccessors(queue_[next], width_, height_)) {
      if (distances_.emplace(successor, distance + 1).second) {
        queue_.push_back(std::move(successor));
      }
    }
  }
}

std::vector<Board> NaiveSolver::Positions() const {
  std::vector<Board> positions;
  for (const std::string& text : queue_) {
    Board& board = positions.emplace_back(width_, height_);
    for (int i = 0; i < width_ * height_; ++i) {
      if (text[i] == '#') board.Set({i % width_, i / width_});
    }
  }
  return positions;
}

std::optional<int> NaiveSolver::FewestMoves(const Board& end) const {
  const auto found = distances_.find(AsText(end));
  return found == distances_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace ice
