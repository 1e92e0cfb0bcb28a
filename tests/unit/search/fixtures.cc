#include "tests/unit/search/fixtures.h"

#include <algorithm>
#include <thread>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status_macros.h"
#include "common/board/rules.h"
#include "common/proof/find/hull.h"
#include "common/proof/find/window_prover.h"
#include "common/search/driver/locality.h"
#include "tests/support/boards.h"

namespace ice {
namespace {

// Bits scattered over the crossings of a few rows and columns, so that they meet on any board.
Board Lattice(int width, int height, int lines, int bits, Random& random) {
  std::vector<Cell> diagonal(lines);
  for (Cell& cell : diagonal) cell = {random.Below(width), random.Below(height)};
  Board board(width, height);
  for (int i = 0; i < bits; ++i) {
    board.Set({diagonal[random.Below(lines)].x, diagonal[random.Below(lines)].y});
  }
  return board;
}

Board NearlyFull(int width, int height, int holes, Random& random) {
  return RandomBoard(width, height, width * height - holes, random);
}

}  // namespace

InProcessHosts::InProcessHosts(SearchSpec spec, Options options)
    : spec_(std::move(spec)),
      options_(std::move(options)),
      send_([this](int host, const std::string& message) {
        return Deliver([&] { return hosts_[host]->Accept(message); });
      }) {
  while (hosts() < options_.hosts) AddHost();
}

void InProcessHosts::AddHost() {
  MemoryBudget& budget =
      *budgets_.emplace_back(std::make_unique<MemoryBudget>(options_.memory_each));
  hosts_.push_back(SearchHost::Create(spec_, hosts(), budget, options_.spill_folder).value());
}

absl::Status InProcessHosts::Deliver(const std::function<absl::Status()>& once) const {
  for (int i = options_.deliveries ? options_.deliveries() : 1; i > 0; --i) {
    ICE_RETURN_IF_ERROR(once());
  }
  return absl::OkStatus();
}

absl::Status InProcessHosts::Place(const Placement& placement) {
  for (const auto& host : hosts_) ICE_RETURN_IF_ERROR(host->Place(placement));
  return absl::OkStatus();
}

absl::Status InProcessHosts::Import(int host, absl::string_view shard) {
  return Deliver([&] { return hosts_[host]->Import(shard, send_); });
}

absl::Status InProcessHosts::Export(Selection selection, ShardSink sink) {
  for (const auto& host : hosts_) ICE_RETURN_IF_ERROR(host->Export(selection, sink));
  return absl::OkStatus();
}

absl::StatusOr<std::vector<HostReport>> InProcessHosts::RunRound(
    std::span<const RoundOrder> orders) {
  std::vector<absl::StatusOr<HostReport>> answers(hosts_.size());
  std::vector<std::jthread> players;
  for (size_t host = 0; host < hosts_.size(); ++host) {
    const auto play = [&, host] {
      answers[host] = hosts_[host]->Play(orders[host], {.threads = options_.threads}, send_);
    };
    options_.concurrent ? static_cast<void>(players.emplace_back(play)) : play();
  }
  players.clear();
  std::vector<HostReport> reports;
  for (absl::StatusOr<HostReport>& answer : answers) {
    ICE_ASSIGN_OR_RETURN(reports.emplace_back(), std::move(answer));
  }
  return reports;
}

absl::StatusOr<std::vector<Stamp>> InProcessHosts::Lookup(int host, Side side,
                                                          absl::string_view keys) {
  return hosts_[host]->Lookup(side, keys);
}

PartitionMap EvenMap(KeyShape shape, int hosts) {
  PartitionMap map = {hosts, FullMask(shape), std::vector<uint16_t>(kPartitions)};
  for (size_t partition = 0; partition < kPartitions; ++partition) {
    map.owners[partition] = partition % hosts;
  }
  return map;
}

PartitionMap RandomMap(KeyShape shape, int hosts, Random& random) {
  PartitionMap map = {hosts, Key(shape.words), std::vector<uint16_t>(kPartitions)};
  for (uint64_t& word : map.mask) word = random.Next();
  for (uint16_t& owner : map.owners) owner = random.Below(hosts);
  return map;
}

absl::StatusOr<SearchResult> Finish(Search& search, Effort effort) {
  while (true) {
    ICE_ASSIGN_OR_RETURN(SearchResult result, search.Advance(effort));
    if (!std::holds_alternative<StillSearching>(result)) return result;
  }
}

absl::StatusOr<SearchResult> RunSearch(const SearchSpec& spec, const Limits& limits) {
  ICE_ASSIGN_OR_RETURN(const auto search, Search::Create(spec, limits));
  return Finish(*search);
}

absl::StatusOr<SearchResult> RunSearchOn(SearchTransport& hosts, const SearchSpec& spec,
                                         int local_rounds, Effort effort) {
  ICE_ASSIGN_OR_RETURN(const auto search, DrivenSearch::Create(spec, {}));
  for (int i = 0; i < local_rounds; ++i) ICE_RETURN_IF_ERROR(search->Advance(0).status());
  ICE_RETURN_IF_ERROR(search->HandOver(hosts, EvenMap(search->shape(), hosts.hosts())));
  return Finish(*search, effort);
}

int64_t CountOf(const absl::StatusOr<SearchResult>& result) {
  return std::get<RanDry>(result.value()).positions;
}

SearchSpec CountSpec(const Board& start) {
  return {.goal = SearchGoal::kCount, .puzzle = {start, Board()}};
}

std::string Disagreement(const SearchSpec& spec, const absl::StatusOr<SearchResult>& result,
                         std::optional<int> fewest) {
  if (!result.ok()) return result.status().ToString();
  const auto* found = std::get_if<FoundMoves>(&*result);
  if (found == nullptr) return fewest ? "a solvable puzzle ran dry" : "";
  if (const absl::Status replay = Replay(spec.puzzle, found->moves); !replay.ok()) {
    return replay.ToString();
  }
  if (spec.goal == SearchGoal::kFewestMoves && std::ssize(found->moves) != fewest) {
    return absl::StrCat(found->moves.size(), " moves instead of ", fewest.value_or(-1));
  }
  return "";
}

Board AwkwardBoard(int turn, Random& random) {
  switch (turn % 12) {
    case 0:
      return RandomBoard(1, random.Between(2, 64), 2, random);
    case 1:
      return RandomBoard(64, 1, random.Between(1, 5), random);
    case 2:
      return RandomBoard(1, random.Between(65, 200), random.Between(2, 5), random);
    case 3:
      return RandomBoard(random.Between(65, 140), 2, random.Between(3, 5), random);
    case 4:
      return RandomBoard(random.Between(3, 5), random.Between(3, 4), random.Between(4, 8), random);
    case 5:
      return Lattice(8, 8, 4, 7, random);
    case 6:
      return Lattice(2, 32, 4, 6, random);
    case 7:
      return NearlyFull(8, 8, random.Between(0, 2), random);
    case 8:
      return NearlyFull(random.Between(9, 70), 3, 1, random);
    case 9:
      return NearlyFull(9, 9, 2, random);
    case 10:
      return Lattice(90, 80, 5, 6, random);
    default:
      return Lattice(12, 11, 3, 6, random);
  }
}

Puzzle PuzzleFrom(const Board& start, Random& random) {
  Board end = Wander(start, random.Between(1, 12), random);
  const std::vector<Cell> bits = end.Bits();
  const std::vector<Cell> free_cells = (Hull(start) - end).Bits();
  if (!free_cells.empty() && random.Below(2) == 0) {
    end.Clear(bits[random.Below(static_cast<int>(bits.size()))]);
    end.Set(free_cells[random.Below(static_cast<int>(free_cells.size()))]);
  }
  return {start, std::move(end)};
}

std::shared_ptr<const Pruning> ProvedPruning(const Puzzle& puzzle) {
  WindowProver prover(puzzle, MemoryBudget::Unlimited(), {.max_cells = 8});
  return prover.Advance(2000) == ProofState::kRefuted ? nullptr : prover.pruning();
}

Board NarrowMidsizeBoard() {
  return Draw({"#.#.#",  //
               ".#..#",  //
               "#..#.",  //
               "#...#"});
}

Board WideMidsizeBoard() {
  Board board(40, 40);
  NarrowMidsizeBoard().ForEachBit([&](Cell cell) { board.Set(cell); });
  board.Set({39, 39});
  return board;
}

}  // namespace ice
