#pragma once

#include <cstdint>

namespace ice {

// SplitMix64's output function: a bijection that spreads every input bit over the result.
constexpr uint64_t Scramble(uint64_t value) {
  value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
  value = (value ^ value >> 27) * 0x94D049BB133111EB;
  return value ^ value >> 31;
}

constexpr uint64_t NextSplitMix(uint64_t& state) { return Scramble(state += 0x9E3779B97F4A7C15); }

// Knuth's linear congruential generator. Only its high bits are any good.
constexpr uint64_t NextCongruential(uint64_t& state) {
  return state = state * 6364136223846793005 + 1442695040888963407;
}

// Unlike the standard distributions, these give the same numbers on every platform.
template <auto kGenerator>
class BasicRandom {
 public:
  explicit BasicRandom(uint64_t seed) : state_(Scramble(seed)) {}

  uint64_t Next() { return kGenerator(state_); }

  // Uniform in [0, bound), for a positive bound.
  int Below(int bound) {
    return static_cast<int>((Next() >> 32) * static_cast<uint64_t>(bound) >> 32);
  }

  // Uniform in [low, high].
  int Between(int low, int high) { return low + Below(high - low + 1); }

  // Uniform in [0, 1).
  float Fraction() { return static_cast<float>(Next() >> 40) * 0x1p-24F; }

  bool Chance(float probability) { return Fraction() < probability; }
  bool Coin() { return Next() >> 63 != 0; }

 private:
  uint64_t state_;
};

using Random = BasicRandom<NextSplitMix>;

// For hot loops that make many small choices. Use anything but its Next().
using QuickRandom = BasicRandom<NextCongruential>;

}  // namespace ice
