#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "common/solver/engine.h"
#include "common/solver/engine_table.h"

namespace ice {

// An engine whose every turn goes through `rule`, which may count it, delay it or leave it out.
class RuledEngine : public Engine {
 public:
  using Rule = std::function<Turn(absl::FunctionRef<Turn()> take_turn)>;

  RuledEngine(std::unique_ptr<Engine> engine, Rule rule)
      : engine_(std::move(engine)), rule_(std::move(rule)) {}

  Turn Advance(Effort effort, int threads) override {
    return rule_([&] { return engine_->Advance(effort, threads); });
  }

  std::string Describe() const override { return engine_->Describe(); }

 private:
  const std::unique_ptr<Engine> engine_;
  const Rule rule_;
};

// Holds the prover of each part to its pace beside that part's search.
//
// A portfolio does that only while its engines compete for a thread. In the coordinator they do
// not, since the search's thread mostly waits for the workers, so the prover would work without
// pause. Thread-safe, and must outlive its rules.
class ProverLeash {
 public:
  RuledEngine::Rule ForSearch(const Blackboard& part) {
    return [&searched = EffortOfSearch(part)](auto take_turn) {
      Engine::Turn turn = take_turn();
      searched += turn.spent;
      return turn;
    };
  }

  RuledEngine::Rule ForProver(const Blackboard& part, Pace pace) {
    return [&searched = EffortOfSearch(part), pace, spent = Effort{0}](auto take_turn) mutable {
      if (pace.ClockAt(spent) > searched) return Engine::Turn{.idle = true};
      Engine::Turn turn = take_turn();
      spent += turn.spent;
      return turn;
    };
  }

 private:
  std::atomic<Effort>& EffortOfSearch(const Blackboard& part) {
    const std::scoped_lock lock(mutex_);
    return searched_[&part];
  }

  std::mutex mutex_;
  std::map<const Blackboard*, std::atomic<Effort>> searched_;
};

}  // namespace ice
