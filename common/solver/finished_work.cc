#include "common/solver/finished_work.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "common/board/rules.h"
#include "common/checkpoint/board_fields.h"
#include "common/search/driver/snapshot.h"

namespace ice {
namespace {

std::string NameOfFinishedWork(const SolveOptions& options, const Puzzle& puzzle) {
  const SearchGoal goal = options.shortest ? SearchGoal::kFewestMoves : SearchGoal::kAnyMoves;
  return absl::StrCat(kFinishedWorkPrefix, SnapshotName(goal, puzzle));
}

}  // namespace

std::optional<Moves> RecallMoves(const SolveOptions& options, const Puzzle& puzzle) {
  SnapshotStore* const store = options.storage.snapshots;
  if (store == nullptr) return std::nullopt;
  const std::string record = store->LoadHead(NameOfFinishedWork(options, puzzle)).value_or("");
  FieldReader fields(record);
  Moves moves = TakeMoves(fields);
  if (!fields.finished() || !Replay(puzzle, moves).ok()) return std::nullopt;
  return moves;
}

void RememberMoves(const SolveOptions& options, const Puzzle& puzzle, const Moves& moves) {
  SnapshotStore* const store = options.storage.snapshots;
  if (store == nullptr) return;
  std::string record;
  PutMoves(moves, record);
  const auto no_shards = [](SnapshotStore::Sink /*sink*/) { return absl::OkStatus(); };
  store->Save(NameOfFinishedWork(options, puzzle), record, no_shards).IgnoreError();
}

}  // namespace ice
