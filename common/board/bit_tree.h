#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace ice {

// A set of the numbers below a bound that finds a number's neighbours in at most ten steps, for
// bounds up to a billion. Above the bits stands a level with a bit for each word that is not zero,
// and so on up to a single word.
//
// Costs little more than a bit for each number.
class BitTree {
 public:
  explicit BitTree(size_t bound);  // Empty.

  void Insert(size_t number);
  void Erase(size_t number);

  // The nearest member on that side of `number`, other than itself.
  std::optional<size_t> After(size_t number) const;
  std::optional<size_t> Before(size_t number) const;

 private:
  std::vector<std::vector<uint64_t>> levels_;  // Level 0 has a bit for each number.
};

}  // namespace ice
