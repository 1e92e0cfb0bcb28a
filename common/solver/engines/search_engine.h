#pragma once

#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "common/search/driver/search.h"
#include "common/solver/engine.h"

namespace ice {

// The complete search. While it is small, it starts over when the blackboard has stronger pruning.
class SearchEngine : public Engine {
 public:
  using SearchFactory =
      std::function<absl::StatusOr<std::unique_ptr<Search>>(const SearchSpec&, const Limits&)>;

  // Without a factory, the search is in this process.
  explicit SearchEngine(const EngineContext& context, SearchFactory create = nullptr);
  SearchEngine(const SearchEngine&) = delete;
  SearchEngine& operator=(const SearchEngine&) = delete;
  ~SearchEngine() override;

  Turn Advance(Effort effort, int threads) override;
  std::string Describe() const override;

 private:
  absl::Status Restart();

  const EngineContext context_;
  const SearchFactory create_;
  MemoryBudget memory_;
  Limits limits_;
  std::shared_ptr<const Pruning> pruning_;  // The blackboard's, when last seen.
  std::unique_ptr<Search> search_;
};

}  // namespace ice
