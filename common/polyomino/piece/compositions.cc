#include "common/polyomino/piece/compositions.h"

#include <array>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"

namespace ice::polyomino {
namespace {

// Lines that share their first terms end in all the compositions of the rest. Up to this rest,
// those endings are made once and copied; each step doubles their table.
constexpr int kMostTabled = 8;

constexpr size_t kCompositionBytes = size_t{64} << 10;

class Composer {
 public:
  explicit Composer(const Sink& sink) : sink_(sink) {
    for (int total = 1; total <= kMostTabled; ++total) {
      for (int first = 1; first < total; ++first) {
        for (const std::string& rest : endings_[total - first]) {
          endings_[total].push_back(absl::StrCat(first, " ", rest));
        }
      }
      endings_[total].push_back(absl::StrCat(total, "]\n"));
    }
  }

  // Prints each line that has `start` and then terms that add up to `rest`.
  absl::Status Continue(const std::string& start, int rest) {
    if (rest <= kMostTabled) {
      for (const std::string& ending : endings_[rest]) text_.append(start).append(ending);
      return text_.size() < kCompositionBytes ? absl::OkStatus() : Flush();
    }
    for (int term = 1; term < rest; ++term) {
      ICE_RETURN_IF_ERROR(Continue(absl::StrCat(start, term, " "), rest - term));
    }
    absl::StrAppend(&text_, start, rest, "]\n");
    return absl::OkStatus();
  }

  absl::Status Flush() {
    absl::Status status = sink_(text_);
    text_.clear();
    return status;
  }

 private:
  const Sink& sink_;
  std::array<std::vector<std::string>, kMostTabled + 1> endings_;
  std::string text_;
};

}  // namespace

absl::Status PrintCompositions(int total, const Sink& sink) {
  Composer composer(sink);
  ICE_RETURN_IF_ERROR(composer.Continue("[", total));
  return composer.Flush();
}

}  // namespace ice::polyomino
