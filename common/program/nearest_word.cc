#include "common/program/nearest_word.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace ice {
namespace {

// Fewer letters than this are the beginning of too many words to suggest one.
constexpr size_t kShortestPrefix = 3;

// No command or option is this long, so anything longer is not a slip for one.
constexpr size_t kLongestWord = 40;

std::string Bare(absl::string_view word) {
  return absl::AsciiStrToLower(word.substr(std::min(word.find_first_not_of('-'), word.size())));
}

// The fewest letters to add, drop, change or swap with a neighbour.
size_t Slips(absl::string_view a, absl::string_view b) {
  std::vector slips(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      size_t& best = slips[i][j];
      best = i + j;
      if (i == 0 || j == 0) continue;
      best = std::min({slips[i - 1][j] + 1, slips[i][j - 1] + 1,
                       slips[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = std::min(best, slips[i - 2][j - 2] + 1);
      }
    }
  }
  return slips.back().back();
}

}  // namespace

std::string NearestWord(absl::string_view typed, std::span<const std::string> words) {
  const std::string bare = Bare(typed);
  if (bare.size() > kLongestWord) return "";
  const size_t most_slips = bare.size() < kShortestPrefix ? 0 : bare.size() / 5 + 1;
  size_t fewest = most_slips + 1;
  std::string nearest;
  for (const std::string& word : words) {
    const std::string bare_word = Bare(word);
    if (bare.size() >= bare_word.size() + fewest) continue;  // Each extra letter is a slip.
    size_t slips = Slips(bare, bare_word);
    if (bare.size() >= kShortestPrefix && absl::StartsWith(bare_word, bare)) {
      slips = std::min<size_t>(slips, 1);
    }
    if (slips >= fewest) continue;
    fewest = slips;
    nearest = word;
  }
  return nearest;
}

}  // namespace ice
