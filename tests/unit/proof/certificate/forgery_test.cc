// No certificate proves a solvable puzzle impossible. --gtest_repeat tries more of them.

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/proof/certificate/certificate.h"
#include "tests/support/boards.h"
#include "tests/unit/proof/certificate/helpers.h"

namespace ice {
namespace {

using TextLines = std::vector<std::string>;

void SetWord(std::string& line, size_t index, int64_t number) {
  std::vector<std::string> words = absl::StrSplit(line, ' ');
  words[index] = absl::StrCat(number);
  line = absl::StrJoin(words, " ");
}

void ChangeANumber(std::string& line, Random& random) {
  const std::vector<std::string> words = absl::StrSplit(line, ' ');
  const int index = random.Below(static_cast<int>(words.size()));
  int64_t number = 0;
  if (absl::SimpleAtoi(words[index], &number)) SetWord(line, index, number + random.Between(-2, 2));
}

// Drops, changes, repeats or reorders one of the lines between the first and the last.
void Mutate(TextLines& lines, Random& random) {
  if (lines.size() < 3) return;
  const auto pick = [&] { return random.Between(1, static_cast<int>(lines.size()) - 2); };
  const int line = pick();
  const int other = pick();
  switch (random.Below(4)) {
    case 0:
      lines.erase(lines.begin() + line);
      break;
    case 1:
      std::swap(lines[line], lines[other]);
      break;
    case 2:
      lines[line] = lines[other];
      break;
    default:
      ChangeANumber(lines[line], random);
  }
}

// A forger would mend the counts, so that the checker gets to the conditions that matter. Returns
// the last judgement.
std::string JudgeWithCountsMended(const Puzzle& puzzle, TextLines lines) {
  for (int i = 0; i < std::ssize(lines); ++i) {
    if (lines[i].starts_with("positions")) SetWord(lines[i], 2, std::ssize(lines) - i - 2);
  }
  std::string judgement;
  int64_t count = 0;
  int last_line = 0;
  for (int tries = 0; tries < 40; ++tries) {
    judgement = Judge(puzzle, absl::StrJoin(lines, "\n"));
    if (!judgement.ends_with("another number of slides")) break;
    const int line = std::stoi(judgement);
    count = line == std::exchange(last_line, line) ? count + 1 : 1;
    if (count < 12) {
      SetWord(lines[line - 1], 1, count);
    } else {
      lines.erase(lines.begin() + line - 1);
      last_line = 0;
    }
  }
  return judgement;
}

std::optional<Refutation> RefuteSomehow(const Puzzle& puzzle, Random& random) {
  if (random.Coin()) return RefuteByWindows(puzzle, random.Between(3, 7), 8);
  if (std::optional<Refutation> why = RefuteByPrunedSearch(puzzle)) return why;
  return RefuteWith(random.Coin() ? "search" : "auto", puzzle);
}

TEST(ForgeryTest, NoCertificateOfANeighbourFitsASolvablePuzzle) {
  static Random random(4);
  for (int tries = 0; tries < 4000;) {
    const Board start = SmallStart(random);
    const Puzzle solvable = {start, Wander(start, random.Below(10), random)};
    const Puzzle neighbour = random.Coin() ? Puzzle{start, Nudge(solvable.end, random)}
                                           : Puzzle{Nudge(start, random), solvable.end};
    const std::optional<Refutation> why = RefuteSomehow(neighbour, random);
    if (!why) continue;
    const std::string certificate =
        random.Coin() ? CertificateOf(neighbour, *why) : FormatCertificate(*why).value();
    ASSERT_EQ(Judge(neighbour, certificate), kAccepted) << neighbour << certificate;
    for (int mutations = 0; mutations < 4; ++mutations, ++tries) {
      TextLines lines = absl::StrSplit(certificate, '\n', absl::SkipEmpty());
      for (int i = 0; i < mutations; ++i) Mutate(lines, random);
      ASSERT_NE(JudgeWithCountsMended(solvable, lines), kAccepted)
          << solvable << absl::StrJoin(lines, "\n");
    }
  }
}

}  // namespace
}  // namespace ice
