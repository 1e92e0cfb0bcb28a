#pragma once

namespace ice {

// What a slide needs of one of its cells, and how it leaves it.
struct Role {
  bool before;
  bool after;

  friend bool operator==(const Role&, const Role&) = default;
};

inline constexpr Role kOrigin = {true, false};
inline constexpr Role kCrossed = {false, false};
inline constexpr Role kStop = {false, true};
inline constexpr Role kBlocker = {true, true};

}  // namespace ice
