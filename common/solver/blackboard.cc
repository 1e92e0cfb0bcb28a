#include "common/solver/blackboard.h"

#include "common/plan/anneal/shared_draft.h"

namespace ice {

absl::StatusOr<std::shared_ptr<SharedDraft>> Blackboard::ShareDraft(
    absl::FunctionRef<absl::StatusOr<std::shared_ptr<SharedDraft>>()> make) {
  const std::scoped_lock lock(mutex_);
  if (auto draft = draft_.lock(); draft && !draft->abandoned()) return draft;
  absl::StatusOr<std::shared_ptr<SharedDraft>> draft = make();
  draft_ = draft.value_or(nullptr);
  return draft;
}

}  // namespace ice
