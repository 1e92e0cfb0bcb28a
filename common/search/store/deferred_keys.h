#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/base/memory_budget.h"
#include "common/checkpoint/checked_spill.h"
#include "common/search/space/key.h"
#include "common/search/space/spec.h"
#include "common/search/space/stamp.h"
#include "common/search/store/space_budget.h"

namespace ice {

// How some keys come to a store.
struct Arrival {
  Side side = Side::kForward;
  Stamps stamps = {};
  bool moved = false;  // They were visited elsewhere, so a frontier has had them already.
};

// Lists of keys that wait on disk, in the order of their arrival. While memory allows, they are
// gathered into writes of whole pages, which cost the kernel far less than short ones.
//
// Not thread-safe. After an error some keys are lost.
class DeferredKeys {
 public:
  // Returns whether to go on.
  using Visitor = absl::FunctionRef<absl::StatusOr<bool>(const Arrival&, std::span<uint64_t> keys)>;

  // `space` has a file.
  DeferredKeys(KeyShape shape, const SpaceBudget& space);

  size_t size() const { return size_; }

  absl::Status Add(const Arrival& arrival, KeyList keys);

  // Writes what is gathered, and gathers no more. Returns whether that freed any memory.
  absl::StatusOr<bool> Flush();

  // Shows a copy of each list. Returns whether it came to the end.
  absl::StatusOr<bool> ForEach(Visitor visit);

 private:
  absl::Status Write(std::span<const char> bytes);

  const KeyShape shape_;
  CheckedSpill written_;
  MemoryClaim claim_;  // For `gathered_`, which is written when it is this long.
  std::string gathered_;
  size_t size_ = 0;
};

}  // namespace ice
