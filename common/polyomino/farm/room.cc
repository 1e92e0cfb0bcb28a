#include "common/polyomino/farm/room.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "common/base/byte_size.h"
#include "common/polyomino/farm/table_fork.h"

namespace ice::polyomino {
namespace {

// More than any machine has, and little enough that sums of it cannot overflow.
constexpr uint64_t kPlenty = uint64_t{1} << 50;

absl::Status Shortage(const Query& query, uint64_t needed, absl::string_view what, uint64_t present,
                      absl::string_view advice) {
  return absl::ResourceExhaustedError(absl::StrCat("counting to ", query.size,
                                                   " squares needs about ", FormatByteSize(needed),
                                                   what, FormatByteSize(present), advice));
}

// The estimate is a few percent off for most sweeps, and at worst about a quarter too low.
uint64_t WithMargin(uint64_t estimate) { return estimate + estimate / 4 + 1; }

// The most that any of a request's remaining sweeps needs, of those that `matters` accepts.
MemoryNeed LargestNeed(const PieceRequest& request, absl::FunctionRef<bool(const Sweep&)> matters) {
  MemoryNeed most;
  if (!HasSweeps(request.query)) return most;
  SeedSplitter splitter(request, 1);
  while (const std::optional<Batch> batch = splitter.Next()) {
    for (const Seed& seed : batch->seeds) {
      if (KindOf(request.query, seed) != SeedKind::kSweep) return most;  // Sweeps come first.
      const Sweep sweep = SweepOf(request.query, seed);
      const MemoryNeed need = matters(sweep) ? NeedOf(sweep) : MemoryNeed{};
      most = {std::max(most.states, need.states), std::max(most.thread, need.thread)};
    }
  }
  return most;
}

// A half may need almost nothing or as much as its whole, so it is no ground for a refusal. A slice
// that has only halves is short, and finds out soon enough by trying.
MemoryNeed SureNeed(const PieceRequest& request) {
  return LargestNeed(request, [](const Sweep& sweep) { return !sweep.IsHalf(); });
}

}  // namespace

Room RoomOf(const MemoryBudget& memory, SpillFile* spill) {
  return {std::min<uint64_t>(memory.Available(), kPlenty),
          spill != nullptr ? std::clamp<uint64_t>(spill->FreeBytes(), 1, kPlenty) : 0};
}

MemoryNeed NeedOf(const PieceRequest& request) {
  return LargestNeed(request, [](const Sweep& /*sweep*/) { return true; });
}

int SweepsThatFit(const MemoryNeed& need, uint64_t memory) {
  return static_cast<int>(std::min<uint64_t>(memory / WithMargin(need.With(1)), INT16_MAX));
}

int ThreadsThatFit(const MemoryNeed& need, uint64_t memory, int threads) {
  const uint64_t left = memory - std::min(WithMargin(need.states), memory);
  return static_cast<int>(std::clamp<uint64_t>(left / WithMargin(need.thread), 1, threads));
}

uint64_t RoomForStates(const MemoryNeed& need, const Room& room) {
  if (IsSurelyTooLittle(room.memory, need.thread)) return 0;
  return std::max(room.memory - std::min(need.thread, room.memory), room.memory / 4) + room.disk;
}

absl::Status CheckRoomHere(const PieceRequest& request, const Room& room) {
  const Query& query = request.query;
  const MemoryNeed need = SureNeed(request);
  if (room.disk == 0) {
    if (!IsSurelyTooLittle(room.memory, need.With(1))) return absl::OkStatus();
    return Shortage(query, need.With(1), " of memory, far more than the memory limit of ",
                    room.memory, kAdviceForHere);
  }
  if (IsSurelyTooLittle(room.memory, need.thread)) {
    return Shortage(query, need.thread,
                    " of memory even with --spill, far more than the memory limit of ", room.memory,
                    "; try a higher --memory-limit");
  }
  if (!IsSurelyTooLittle(RoomForStates(need, room), need.states)) return absl::OkStatus();
  return Shortage(query, need.states, " of memory and disk, and the spill folder has room for ",
                  room.disk, "; try another folder, or workers");
}

std::optional<std::string> DoubtAboutRoomHere(const PieceRequest& request, const Room& room) {
  if (room.disk > 0) return std::nullopt;
  const uint64_t needed = SureNeed(request).With(1);
  if (room.memory >= needed || IsSurelyTooLittle(room.memory, needed)) return std::nullopt;
  return std::string(Shortage(request.query, needed,
                              " of memory, and will probably outgrow the memory limit of ",
                              room.memory, kAdviceForHere)
                         .message());
}

absl::Status CheckRoomOnWorkers(const Query& query, const MemoryNeed& need,
                                std::span<const Room> rooms) {
  uint64_t for_states = 0;
  uint64_t in_all = 0;
  for (const Room& room : rooms) {
    for_states += RoomForStates(need, room);
    in_all += room.memory + room.disk;
  }
  if (!IsSurelyTooLittle(for_states, need.states)) return absl::OkStatus();
  return Shortage(query, need.states,
                  absl::StrCat(" of memory among the workers and ", FormatByteSize(need.thread),
                               " more on each, and together they have "),
                  in_all, "");
}

}  // namespace ice::polyomino
