#include "common/polyomino/matrix/sweeper.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "common/base/random.h"
#include "common/polyomino/count/counters.h"
#include "common/polyomino/farm/saved_work.h"
#include "tests/unit/polyomino/helpers.h"

namespace ice::polyomino {
namespace {

using ::testing::HasSubstr;

constexpr std::array kSweptClasses = {SymmetryClass::kNone, SymmetryClass::kAxis,
                                      SymmetryClass::kDiagonal, SymmetryClass::kHalfTurn};

CountsBySize Swept(std::span<const Sweep> sweeps, Bounds bounds = {}, int threads = 1) {
  CountsBySize sum = {};
  for (const Sweep& sweep : sweeps) {
    const std::unique_ptr<Sweeper> sweeper = Sweeper::Of(sweep, MemoryBudget::Unlimited(), bounds);
    while (!sweeper->finished()) EXPECT_TRUE(sweeper->Advance(20'000, {.threads = threads}).ok());
    std::ranges::transform(sum, sweeper->position().pieces, sum.begin(), std::plus());
  }
  return sum;
}

uint64_t Enumerated(SymmetryClass symmetry, int size) {
  uint64_t count = 0;
  for (const Family& family : FamiliesOf(symmetry, size)) {
    Growth growth(family, size);
    count += family.copies *
             (growth.order() == 1 ? CountFixed(growth, size) : CountByVisiting(growth, false));
  }
  return count;
}

TEST(Sweeper, CountsWhatEnumerationDoesWithEachBoundOnAndOff) {
  for (const SymmetryClass symmetry : kSweptClasses) {
    const int largest = symmetry == SymmetryClass::kNone ? 11 : 14;
    CountsBySize expected = {};
    for (int size = 1; size <= largest; ++size) expected[size] = Enumerated(symmetry, size);
    for (int on = 0; on < 8; ++on) {
      const Bounds bounds = {(on & 1) != 0, (on & 2) != 0, (on & 4) != 0};
      EXPECT_EQ(Swept(SweepsOf(symmetry, largest), bounds), expected) << "bounds " << on;
    }
  }
}

// A bound bites hardest at the largest size, so each size has its turn.
TEST(Sweeper, CountsWhatEnumerationDoesAtEachLargestSize) {
  for (const SymmetryClass symmetry : kSweptClasses) {
    for (int size = 1; size <= (symmetry == SymmetryClass::kNone ? 15 : 20); ++size) {
      EXPECT_EQ(Swept(SweepsOf(symmetry, size))[size], Enumerated(symmetry, size)) << size;
    }
  }
}

// With squares to spare a bound cuts no piece, even one that is a little too high.
TEST(Sweeper, CountsAsManyInTheWidestStripsWhenItHasSquaresToSpare) {
  for (const Region region : {Region::kWhole, Region::kTurnedHalf}) {
    for (const int width : {kMaxCountedSize - 5, kMaxCountedSize - 4}) {
      const int size = kMaxCountedSize - 2;
      const CountsBySize tight = Swept(std::array{Sweep{region, size, width}});
      EXPECT_GT(tight[size], 0);
      EXPECT_EQ(tight[size], Swept(std::array{Sweep{region, size + 2, width}})[size]);
    }
  }
}

void AddSmallestParts(const Sweep& sweep, std::vector<Sweep>& parts) {
  const std::vector<Sweep> halves = Halves(sweep);
  if (halves.empty()) parts.push_back(sweep);
  for (const Sweep& half : halves) AddSmallestParts(half, parts);
}

TEST(Sweeper, HalvesCountWhatTheWholeDoes) {
  for (const Sweep& sweep : SweepsOf(SymmetryClass::kNone, 15)) {
    std::vector<Sweep> parts;
    AddSmallestParts(sweep, parts);
    EXPECT_EQ(std::ssize(parts), std::max(sweep.width - 1, 1));
    const CountsBySize whole = Swept({&sweep, 1});
    EXPECT_EQ(Swept(parts), whole) << sweep.width;
    if (parts.size() > 1) {
      EXPECT_EQ(Swept(Halves(sweep)), whole) << sweep.width;
    }
  }
}

// A wrap would show as a jump.
TEST(Sweeper, CountsPastSixtyFourBits) {
  const CountsBySize wide = Swept(std::array{Sweep{Region::kWhole, kMaxCountedSize, 8}});
  EXPECT_GT(absl::Uint128High64(wide.back()), 0);
  const auto growth_at = [&](int size) {
    return static_cast<double>(wide[size]) / static_cast<double>(wide[size - 1]);
  };
  for (int size = 32; size <= kMaxCountedSize; ++size) {
    EXPECT_NEAR(growth_at(size), growth_at(size - 1), 0.01) << size;
  }
  EXPECT_EQ(wide[35], Swept(std::array{Sweep{Region::kWhole, 35, 8}})[35]);
}

TEST(Sweeper, CountsTheSameOnSeveralThreads) {
  const std::array sweep = {Sweep{Region::kWhole, 26, 14}};
  EXPECT_EQ(Swept(sweep, {}, 3), Swept(sweep));
}

TEST(Sweeper, NamesAMemoryLimitThatIsTooSmallAndGivesAllBack) {
  MemoryBudget budget(100'000);
  const Query query = {.goal = Goal::kTable, .size = 24, .terms = 1};
  BatchResult total;
  const absl::Status status =
      RunLocalFarm({query}, {.threads = 3, .memory = &budget}, AddTo(total));
  EXPECT_EQ(status.code(), absl::StatusCode::kResourceExhausted);
  EXPECT_THAT(std::string(status.message()), HasSubstr("memory limit of 97.7 KiB"));
  EXPECT_EQ(budget.used(), 0);
}

class SavedSweep : public ::testing::Test {
 protected:
  ~SavedSweep() override { std::filesystem::remove_all(settings_.folder); }

  absl::StatusOr<SavedWork> Open() const {
    return SavedWork::Open(settings_, FullTable(1, 40), {}, 0);
  }

  const CheckpointSettings settings_ = {
      absl::StrCat(::testing::TempDir(), "saved_sweep_", getpid())};
};

TEST_F(SavedSweep, CarriesOnFromAnyPause) {
  Random random(15);
  for (const Sweep& sweep :
       {Sweep{Region::kWhole, 22, 13, 1, 3, 9}, Sweep{Region::kWhole, 40, 8},
        Sweep{Region::kTurnedHalf, 28, 14}, Sweep{Region::kBesideAxis, 24, 8}}) {
    int runs = 0;
    for (bool finished = false; !finished; ++runs) {
      SavedWork saved = Open().value();
      const std::unique_ptr<Sweeper> sweeper = Sweeper::Of(sweep, MemoryBudget::Unlimited());
      ASSERT_EQ(saved.Resume(*sweeper), absl::OkStatus());
      ASSERT_TRUE(sweeper->Advance(random.Between(1, 12'000), {}).ok());
      finished = sweeper->finished();
      if (finished) {
        EXPECT_EQ(sweeper->position().pieces, Swept({&sweep, 1}));
      }
      ASSERT_TRUE(saved.Save({}, "", finished ? nullptr : sweeper.get()).ok());
    }
    EXPECT_GT(runs, 2);
  }
}

TEST_F(SavedSweep, KeepsWhatWasDelivered) {
  Delivered delivered = {{1, 2, 3}, 0.25, 7};
  delivered.table.Add(std::array{Subtotal{absl::MakeUint128(5, 6), kBlokusTerm, 40}});
  ASSERT_TRUE(Open()->Save(delivered, "a note", nullptr).ok());
  const SavedWork saved = Open().value();
  EXPECT_EQ(saved.delivered().last_seed, delivered.last_seed);
  EXPECT_EQ(saved.delivered().progress, 0.25);
  EXPECT_EQ(saved.delivered().listed, 7);
  EXPECT_EQ(saved.delivered().table, delivered.table);
  EXPECT_EQ(saved.note(), "a note");
}

TEST(Sweeper, RefusesToRestoreWhatCannotBe) {
  const auto sweeper = Sweeper::Of({Region::kWhole, 20, 10}, MemoryBudget::Unlimited());
  EXPECT_FALSE(sweeper->Restore(Sweeper::Position{3, 0, 30, 1}).ok());
  ASSERT_TRUE(sweeper->Restore(Sweeper::Position{3, 0, 2, 1}).ok());
  const std::array<absl::uint128, 2> counts = {1, 1};
  EXPECT_TRUE(sweeper->Restore({Boundary{0b101, 0b001, 0b100}, false, 5, counts}).ok());
  EXPECT_FALSE(sweeper->Restore({Boundary{0b101, 0b001, 0b100}, false, 20, counts}).ok());
  for (const Boundary& boundary : {Boundary{0b101, 0b001},
                                   {0b101, 0b100, 0b001},
                                   {1 << 9},
                                   {0b001, 0b001, 0b100},
                                   {0b101, 0b001, 0b100, 0, 2}}) {
    EXPECT_FALSE(sweeper->Restore({boundary, false, 5, counts}).ok());
  }
}

}  // namespace
}  // namespace ice::polyomino
