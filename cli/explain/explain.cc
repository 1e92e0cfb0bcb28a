#include "cli/explain/explain.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace ice {
namespace {

std::vector<Cell> CornersOf(Rectangle box) {
  return {{box.x, box.y}, {box.x + box.width - 1, box.y + box.height - 1}};
}

// Its cells are counted from the part's corner.
struct Conclusion {
  std::optional<Rectangle> part;

  std::vector<Cell> PartCorners() const {
    return part ? CornersOf({0, 0, part->width, part->height}) : std::vector<Cell>();
  }

  Statement operator()(const BitCountsDiffer& count) const {
    if (!part) {
      return {absl::StrFormat(
          "No move changes the number of bits, but the start has %d and the end has %d.",
          count.before, count.after)};
    }
    return {absl::StrFormat("No bit can enter or leave the rectangle between the marked cells, but "
                            "its bit count is %d in the start and %d in the end.",
                            count.before, count.after),
            PartCorners()};
  }

  Statement operator()(const OutsideHull& outside) const {
    return {
        "The end has a bit on the marked cell, but no bit can get there: a bit only stops between "
        "two cells of a row or column that have held bits, and this cell never lies between two.",
        {outside.bit}};
  }

  Statement operator()(const OuterLineGainsBits& gain) const {
    return {absl::StrFormat("No bit can enter the line between the marked cells, because nothing "
                            "beyond it could stop one. Yet its bit count must grow from %d to %d.",
                            gain.before, gain.after),
            CornersOf(gain.line)};
  }

  Statement operator()(const GapsDoNotFit& gaps) const {
    return {
        "No bit can enter the line between the marked cells, so its gaps can merge but never split "
        "or change their order. They do not fit into the gaps that it has in the end.",
        CornersOf(gaps.line)};
  }

  Statement operator()(const BeyondTheBrim& beyond) const {
    return {
        "Two opposite sides are full, so their bits never move. The end has a bit on the marked "
        "cell, which is further along those sides than any other bit of the start, so nothing "
        "could stop a bit there.",
        {beyond.bit}};
  }

  Statement operator()(const NoLastMove& /*witness*/) const {
    return {
        "A move leaves its bit against a blocker, with an empty cell behind it that it came "
        "through. In the rectangle between the marked cells the end has no such bit, so no move "
        "can be last.",
        PartCorners()};
  }

  Statement operator()(const NotAnOrigin& stranded) const {
    return {
        "The bit on the marked cell has to leave, and any move puts two bits side by side in its "
        "row or column. Working back from the end, neither of those lines can ever hold such a "
        "pair.",
        {stranded.bit}};
  }

  Statement operator()(const NoWindowPath& proof) const {
    return {absl::StrCat("Whatever the other cells hold, no sequence of moves turns what the start "
                         "has on the marked cells into what the end has there.",
                         proof.chain.steps.empty() ? ""
                                                   : " That leaves out the moves that earlier "
                                                     "checks showed to be in no solution."),
            proof.window};
  }

  Statement operator()(const SearchRanDry& dry) const {
    const bool forward = dry.way == Way::kForward;
    return {absl::StrCat("The search visited every position that ",
                         forward ? "can be reached from the start" : "can lead to the end",
                         dry.chain ? " and that no window rules out" : "", ", ", dry.visited,
                         " in all, and the ", forward ? "end" : "start", " is not among them.")};
  }
};

Statement Describe(const Deduction& step) {
  const std::string moves =
      step.deleted == 1 ? "1 move is" : absl::StrCat(step.deleted, " moves are");
  if (const auto* window = std::get_if<ByWindow>(&step.rule)) {
    return {absl::StrCat(moves, " on no way from the start's pattern to the end's on the marked ",
                         window->cells.size() == 1 ? "cell." : "cells."),
            window->cells};
  }
  const bool forward = std::get<ByClosure>(step.rule).way == Way::kForward;
  return {absl::StrCat(moves, " out of reach ", forward ? "from the start" : "back from the end",
                       ", because some cells can never change.")};
}

Statement OnWholeBoard(Statement statement, const Refutation& why) {
  const Rectangle part = why.part.value_or(Rectangle{});
  for (Cell& cell : statement.cells) cell = cell + Cell{part.x, part.y};
  return statement;
}

}  // namespace

Statement ReasonFor(const Refutation& why) {
  return OnWholeBoard(std::visit(Conclusion{why.part}, why.witness), why);
}

std::vector<Statement> StepsOf(const Refutation& why) {
  std::vector<Statement> steps;
  if (const auto* proof = std::get_if<NoWindowPath>(&why.witness)) {
    for (const Deduction& step : proof->chain.steps) {
      steps.push_back(OnWholeBoard(Describe(step), why));
    }
  }
  return steps;
}

std::string DescribeLongChain(size_t steps) {
  return absl::StrCat("That takes ", steps, steps == 1 ? " check" : " checks",
                      ". 'ice START END --proof FILE' writes the whole proof, and 'ice-check' "
                      "redoes it.");
}

}  // namespace ice
