#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "common/solver/engine.h"
#include "common/solver/engine_table.h"

namespace ice {

// Holds the prover of each part to its pace beside that part's search.
//
// A portfolio does that only while its engines compete for a thread. In the coordinator they do
// not, since the search's thread mostly waits for the workers, so the prover would work without
// pause. Thread-safe.
class ProverLeash {
 public:
  // The leash must outlive the engines that these return.

  std::unique_ptr<Engine> Lead(std::unique_ptr<Engine> search, const Blackboard& part) {
    return std::make_unique<Leader>(std::move(search), EffortOfSearch(part));
  }

  std::unique_ptr<Engine> Follow(std::unique_ptr<Engine> prover, Pace pace,
                                 const Blackboard& part) {
    return std::make_unique<Follower>(std::move(prover), pace, EffortOfSearch(part));
  }

 private:
  class Leader : public Engine {
   public:
    Leader(std::unique_ptr<Engine> search, std::atomic<Effort>& searched)
        : search_(std::move(search)), searched_(searched) {}

    Turn Advance(Effort effort, int threads) override {
      Turn turn = search_->Advance(effort, threads);
      searched_ += turn.spent;
      return turn;
    }

    std::string Describe() const override { return search_->Describe(); }

   private:
    const std::unique_ptr<Engine> search_;
    std::atomic<Effort>& searched_;
  };

  class Follower : public Engine {
   public:
    Follower(std::unique_ptr<Engine> prover, Pace pace, const std::atomic<Effort>& searched)
        : prover_(std::move(prover)), pace_(pace), searched_(searched) {}

    Turn Advance(Effort effort, int threads) override {
      if (pace_.ClockAt(spent_) > searched_) return {.idle = true};
      Turn turn = prover_->Advance(effort, threads);
      spent_ += turn.spent;
      return turn;
    }

    std::string Describe() const override { return prover_->Describe(); }

   private:
    const std::unique_ptr<Engine> prover_;
    const Pace pace_;
    const std::atomic<Effort>& searched_;
    Effort spent_ = 0;
  };

  std::atomic<Effort>& EffortOfSearch(const Blackboard& part) {
    const std::scoped_lock lock(mutex_);
    return searched_[&part];
  }

  std::mutex mutex_;
  std::map<const Blackboard*, std::atomic<Effort>> searched_;
};

}  // namespace ice
