// Whether the sweeps of a count fit the machines at hand. A count that cannot finish should say so
// at once, and not after the days that its smaller sweeps would take.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "common/base/memory_budget.h"
#include "common/base/spill_file.h"
#include "common/polyomino/farm/seed_splitter.h"
#include "common/polyomino/matrix/sweep_costs.h"

namespace ice::polyomino {

// The free bytes of one machine.
struct Room {
  uint64_t memory = 0;
  uint64_t disk = 0;  // In its spill folder; 0 without one.
};

// `spill` may be null.
Room RoomOf(const MemoryBudget& memory, SpillFile* spill);

// The memory that a request's largest remaining sweep needs. Zeros when there is none.
MemoryNeed NeedOf(const PieceRequest& request);

// How many such sweeps can safely run side by side in `memory`. It may be 0.
int SweepsThatFit(const MemoryNeed& need, uint64_t memory);

// How many of `threads` can safely work beside all the states of a sweep in `memory`. At least 1.
int ThreadsThatFit(const MemoryNeed& need, uint64_t memory, int threads);

// What to tell a user whose count does not fit this machine.
inline constexpr absl::string_view kAdviceForHere =
    "; try a higher --memory-limit, --spill DIR, or workers";

// These give ResourceExhausted, with what is needed, if a sweep surely cannot fit.
absl::Status CheckRoomHere(const PieceRequest& request, const Room& room);
absl::Status CheckRoomOnWorkers(const Query& query, const MemoryNeed& need,
                                std::span<const Room> rooms);

// A warning for a count that is over its estimate, but near enough for CheckRoomHere() to let it
// try. Nothing for any other.
std::optional<std::string> DoubtAboutRoomHere(const PieceRequest& request, const Room& room);

// The bytes of states that a machine can hold beside one working thread.
uint64_t RoomForStates(const MemoryNeed& need, const Room& room);

}  // namespace ice::polyomino
