#include "common/proof/find/witness_text.h"

#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/board/board.h"

namespace ice {
namespace {

std::string Words(Cell cell) { return absl::StrCat(" ", cell.x, " ", cell.y); }

std::string Words(Rectangle box) {
  return Words(Cell{box.x, box.y}) + Words(Cell{box.x + box.width - 1, box.y + box.height - 1});
}

std::string Words(std::span<const Cell> cells) {
  std::string text;
  for (const Cell cell : cells) text += Words(cell);
  return text;
}

const char* Words(Way way) { return way == Way::kForward ? " forward" : " backward"; }

std::string LinesOf(const NoLastMove& /*witness*/) { return "no-last-move\n"; }
std::string LinesOf(const OutsideHull& witness) { return "hull" + Words(witness.bit) + "\n"; }
std::string LinesOf(const GapsDoNotFit& witness) { return "gaps" + Words(witness.line) + "\n"; }
std::string LinesOf(const BeyondTheBrim& witness) { return "brim" + Words(witness.bit) + "\n"; }
std::string LinesOf(const NotAnOrigin& witness) { return "origins" + Words(witness.bit) + "\n"; }

std::string LinesOf(const BitCountsDiffer& witness) {
  return absl::StrCat("count ", witness.before, " ", witness.after, "\n");
}

std::string LinesOf(const OuterLineGainsBits& witness) {
  return absl::StrCat("gain", Words(witness.line), " ", witness.before, " ", witness.after, "\n");
}

std::string LinesOf(const NoWindowPath& witness) {
  return absl::StrCat(FormatChain(witness.chain), "no-path", Words(witness.window), "\n");
}

std::string LinesOf(const SearchRanDry& witness) {
  std::string text = witness.chain ? FormatChain(*witness.chain) : "";
  for (const std::vector<Cell>& table : witness.tables) text += "table" + Words(table) + "\n";
  return absl::StrCat(text, "positions", Words(witness.way), " ", witness.visited, "\n");
}

// After a mistake every read gives something harmless, and Finish() reports it.
class WitnessParser {
 public:
  explicit WitnessParser(absl::string_view text)
      : words_(absl::StrSplit(text, absl::ByAnyChar(" \n"), absl::SkipEmpty())) {}

  template <typename Value>
  absl::StatusOr<Value> Finish(Value value) const {
    if (failed_ || next_ < words_.size()) return absl::InvalidArgumentError("a proof is malformed");
    return value;
  }

  Chain ReadChain() {
    if (!Take("region")) return {};
    Chain chain = {ReadRectangle()};
    for (bool window = false; (window = Take("window")) || Take("closure");) {
      Deduction& step = chain.steps.emplace_back();
      step.deleted = ReadNumber();
      step.rule = window ? Deduction::Rule(ByWindow{ReadCells()}) : ByClosure{ReadWay()};
    }
    return chain;
  }

  Refutation ReadRefutation() {
    Refutation why;
    if (Take("part")) why.part = ReadRectangle();
    why.witness = ReadWitness();
    return why;
  }

 private:
  Refutation::Witness ReadWitness() {
    if (Take("count")) return BitCountsDiffer{ReadNumber(), ReadNumber()};
    if (Take("hull")) return OutsideHull{ReadCell()};
    if (Take("gain")) return OuterLineGainsBits{ReadRectangle(), ReadNumber(), ReadNumber()};
    if (Take("gaps")) return GapsDoNotFit{ReadRectangle()};
    if (Take("brim")) return BeyondTheBrim{ReadCell()};
    if (Take("no-last-move")) return NoLastMove{};
    if (Take("origins")) return NotAnOrigin{ReadCell()};
    Chain chain = ReadChain();
    if (Take("no-path")) return NoWindowPath{std::move(chain), ReadCells()};
    SearchRanDry dry;
    if (chain != Chain{}) dry.chain = std::move(chain);
    while (Take("table")) dry.tables.push_back(ReadCells());
    if (!Take("positions")) failed_ = true;
    dry.way = ReadWay();
    dry.visited = ReadNumber();
    return dry;
  }

  bool Take(absl::string_view word) {
    if (next_ == words_.size() || words_[next_] != word) return false;
    ++next_;
    return true;
  }

  bool HasNumber() const { return next_ < words_.size() && absl::ascii_isdigit(words_[next_][0]); }

  int64_t ReadNumber(int64_t most = std::numeric_limits<int64_t>::max()) {
    int64_t number = 0;
    if (HasNumber() && absl::SimpleAtoi(words_[next_++], &number) && number <= most) return number;
    failed_ = true;
    return 0;
  }

  Cell ReadCell() {
    return {static_cast<int>(ReadNumber(Board::kMaxSide)),
            static_cast<int>(ReadNumber(Board::kMaxSide))};
  }

  std::vector<Cell> ReadCells() {
    std::vector<Cell> cells;
    while (HasNumber()) cells.push_back(ReadCell());
    return cells;
  }

  Rectangle ReadRectangle() {
    const Cell first = ReadCell();
    const Cell last = ReadCell();
    if (last.x < first.x || last.y < first.y) failed_ = true;
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
  }

  Way ReadWay() {
    if (Take("forward")) return Way::kForward;
    if (!Take("backward")) failed_ = true;
    return Way::kBackward;
  }

  const std::vector<absl::string_view> words_;
  size_t next_ = 0;
  bool failed_ = false;
};

}  // namespace

std::string FormatChain(const Chain& chain) {
  if (chain == Chain{}) return "";
  std::string text = "region" + Words(chain.region) + "\n";
  for (const Deduction& step : chain.steps) {
    if (const auto* window = std::get_if<ByWindow>(&step.rule)) {
      absl::StrAppend(&text, "window ", step.deleted, Words(window->cells), "\n");
    } else {
      const Way way = std::get<ByClosure>(step.rule).way;
      absl::StrAppend(&text, "closure ", step.deleted, Words(way), "\n");
    }
  }
  return text;
}

absl::StatusOr<Chain> ParseChain(absl::string_view text) {
  WitnessParser parser(text);
  return parser.Finish(parser.ReadChain());
}

std::string FormatRefutation(const Refutation& why) {
  const std::string lines =
      std::visit([](const auto& witness) { return LinesOf(witness); }, why.witness);
  return why.part ? "part" + Words(*why.part) + "\n" + lines : lines;
}

absl::StatusOr<Refutation> ParseRefutation(absl::string_view text) {
  WitnessParser parser(text);
  return parser.Finish(parser.ReadRefutation());
}

}  // namespace ice
