// No bytes prove a solvable puzzle impossible. The first line of the input makes the puzzle, by
// playing moves from a start, and the rest is the certificate.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "common/board/rules.h"
#include "common/proof/check/check.h"

namespace {

// Two bytes give the size, and the next four the start's cells. Each further one picks a move.
ice::Puzzle SolvablePuzzle(std::string_view recipe) {
  const auto next = [&recipe] {
    const uint8_t byte = recipe.empty() ? 0 : recipe.front();
    recipe.remove_prefix(recipe.empty() ? 0 : 1);
    return byte;
  };
  const int width = 1 + next() % 5;
  const int height = 1 + next() % 4;
  uint32_t cells = 0;
  for (int i = 0; i < 4; ++i) cells |= (next() & 31U) << 5 * i;
  ice::Board start(width, height);
  for (int i = 0; i < width * height; ++i) {
    if ((cells >> i & 1) != 0) start.Set({i % width, i / width});
  }
  ice::Board end = start;
  for (ice::Moves moves; !recipe.empty() && !(moves = ice::LegalMoves(end)).empty();) {
    ice::MakeMove(end, moves[next() % moves.size()]);
  }
  return {start, end};
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const size_t split = std::min(input.find('\n'), size);
  const auto judgement = ice::CheckCertificate(SolvablePuzzle(input.substr(0, split)),
                                               input.substr(std::min(split + 1, size)));
  if (judgement.ok() && std::holds_alternative<ice::Accepted>(*judgement)) std::abort();
  return 0;
}
