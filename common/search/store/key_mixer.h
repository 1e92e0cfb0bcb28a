#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace ice {

// A hash of one-word keys that can be undone. It has as many bits as a key, at the top of a word,
// so whatever part of it a key's address implies need not be stored.
class KeyMixer {
 public:
  // Shorter keys are taken to have this many bits, so that some are left after choosing a segment.
  static constexpr int kLeastBits = 16;

  explicit constexpr KeyMixer(size_t key_bits)
      : bits_(static_cast<int>(std::clamp<size_t>(key_bits, kLeastBits, 64))),
        fold_((bits_ + 1) / 2),
        multiplier_(kMultiplier << (64 - bits_)) {}

  constexpr int bits() const { return bits_; }

  constexpr uint64_t Mix(uint64_t key) const { return (key ^ key >> fold_) * multiplier_; }

  constexpr uint64_t Unmix(uint64_t mixed) const {
    const uint64_t folded = mixed * kInverse >> (64 - bits_);
    return folded ^ folded >> fold_;
  }

 private:
  static constexpr uint64_t kMultiplier = 0xBF58476D1CE4E5B9;
  static constexpr uint64_t kInverse = 0x96DE1B173F119089;
  static_assert(kMultiplier * kInverse == 1);

  int bits_;
  int fold_;  // At least half of the bits, so that folding twice changes nothing.
  uint64_t multiplier_;
};

}  // namespace ice
