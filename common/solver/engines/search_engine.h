#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "common/search/driver/search.h"
#include "common/solver/engine.h"

namespace ice {

// The complete search. It starts over when the blackboard has new pruning.
class SearchEngine : public Engine {
 public:
  using SearchFactory =
      std::function<absl::StatusOr<std::unique_ptr<Search>>(const SearchSpec&, const Limits&)>;

  explicit SearchEngine(const EngineContext& context, SearchFactory create = Search::Create);

  Turn Advance(Effort effort, int threads) override;
  std::string Describe() const override;

 private:
  absl::Status Restart(std::shared_ptr<const Pruning> pruning);
  Refutation Explain(RanDry dry) const;

  const EngineContext context_;
  const SearchFactory create_;
  MemoryBudget memory_;
  Limits limits_;
  std::shared_ptr<const Pruning> pruning_;
  std::unique_ptr<Search> search_;
};

}  // namespace ice
