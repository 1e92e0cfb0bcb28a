#include "common/proof/find/pattern_explorer.h"

#include <gtest/gtest.h>

#include <set>
#include <vector>

#include "common/base/random.h"

namespace ice {
namespace {

bool Accepts(PatternStep step, Pattern pattern) { return (pattern & step.tested) == step.occupied; }

std::set<Pattern> PatternsFrom(Pattern first, const std::vector<PatternStep>& steps, bool forward) {
  std::set<Pattern> seen = {first};
  for (std::vector<Pattern> stack = {first}; !stack.empty();) {
    const Pattern pattern = stack.back();
    stack.pop_back();
    for (const PatternStep step : steps) {
      const Pattern other = pattern ^ step.flipped;
      if (Accepts(step, forward ? pattern : other) && seen.insert(other).second) {
        stack.push_back(other);
      }
    }
  }
  return seen;
}

std::vector<PatternStep> RandomSteps(int cells, Random& random) {
  const auto any = [&] { return static_cast<Pattern>(random.Below(1 << cells)); };
  std::vector<PatternStep> steps(random.Below(5 * cells));
  for (PatternStep& step : steps) {
    step.tested = any();
    step.tested &= any();
    step.occupied = step.tested & any();
    step.flipped = step.tested & any();
  }
  return steps;
}

TEST(PatternExplorerTest, AgreesWithASearchOnePatternAtATime) {
  Random random(8);
  PatternExplorer explorer;
  int with_path = 0;
  for (int i = 0; i < 300; ++i) {
    const int cells = random.Between(1, 9);
    const std::vector<PatternStep> steps = RandomSteps(cells, random);
    const Pattern start = random.Below(1 << cells);
    const Pattern end = random.Below(1 << cells);
    explorer.Begin(cells, start, end, steps);
    while (!explorer.finished()) explorer.Advance(random.Between(1, 100));

    const std::set<Pattern> after_start = PatternsFrom(start, steps, true);
    ASSERT_EQ(explorer.reaches_end(), after_start.contains(end));
    if (!explorer.reaches_end()) continue;
    ++with_path;
    const std::set<Pattern> before_end = PatternsFrom(end, steps, false);
    std::vector<uint64_t> viable(explorer.viable().size());
    std::set<size_t> idle;
    for (size_t step = 0; step < steps.size(); ++step) idle.insert(step);
    for (const Pattern pattern : after_start) {
      viable[pattern / 64] |= uint64_t{before_end.contains(pattern)} << pattern % 64;
      std::erase_if(idle, [&](size_t step) {
        return Accepts(steps[step], pattern) && before_end.contains(pattern ^ steps[step].flipped);
      });
    }
    ASSERT_EQ(explorer.viable(), viable);
    ASSERT_EQ(explorer.idle_steps(), std::vector(idle.begin(), idle.end()));
  }
  EXPECT_GT(with_path, 50);
}

}  // namespace
}  // namespace ice
