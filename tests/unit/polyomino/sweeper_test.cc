#include "common/polyomino/matrix/sweeper.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "common/base/random.h"
#include "common/polyomino/count/counters.h"
#include "common/polyomino/matrix/sweep_costs.h"
#include "common/polyomino/matrix/sweep_host.h"
#include "tests/unit/polyomino/helpers.h"

namespace ice::polyomino {
namespace {

using ::testing::HasSubstr;

constexpr std::array kSweptClasses = {SymmetryClass::kNone, SymmetryClass::kAxis,
                                      SymmetryClass::kDiagonal, SymmetryClass::kHalfTurn};

CountsBySize Swept(std::span<const Sweep> sweeps, const HostOptions& options = {},
                   const Limits& limits = {}) {
  CountsBySize sum = {};
  for (const Sweep& sweep : sweeps) {
    SweepHost host(sweep, limits, options);
    const CountsBySize pieces = RunSweep(sweep, host, limits, nullptr, [](double, bool) {}).value();
    std::ranges::transform(sum, pieces, sum.begin(), std::plus());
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
      EXPECT_EQ(Swept(SweepsOf(symmetry, largest), {.bounds = bounds}), expected)
          << "bounds " << on;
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
  for (const Domain domain : {Domain::kWhole, Domain::kTurnedHalf}) {
    for (const int width : {kMaxCountedSize - 5, kMaxCountedSize - 4}) {
      const int size = kMaxCountedSize - 2;
      const CountsBySize tight = Swept(std::array{Sweep{domain, size, width}});
      EXPECT_GT(tight[size], 0);
      EXPECT_EQ(tight[size], Swept(std::array{Sweep{domain, size + 2, width}})[size]);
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
  const CountsBySize wide = Swept(std::array{Sweep{Domain::kWhole, kMaxCountedSize, 8}});
  EXPECT_GT(absl::Uint128High64(wide.back()), 0);
  const auto growth_at = [&](int size) {
    return static_cast<double>(wide[size]) / static_cast<double>(wide[size - 1]);
  };
  for (int size = 32; size <= kMaxCountedSize; ++size) {
    EXPECT_NEAR(growth_at(size), growth_at(size - 1), 0.01) << size;
  }
  EXPECT_EQ(wide[30], Swept(std::array{Sweep{Domain::kWhole, 30, 8}})[30]);
}

TEST(Sweeper, CountsTheSameOnSeveralThreads) {
  const std::array sweep = {Sweep{Domain::kWhole, 30, 15}};
  EXPECT_EQ(Swept(sweep, {}, {.threads = 3}), Swept(sweep));
}

// It has about 250 KB of states.
constexpr Sweep kMiddlingSweep = {Domain::kWhole, 30, 16};

TEST(Sweeper, CountsTheSameWhenItsStatesAreOnDisk) {
  const std::unique_ptr<SpillFile> spill = SpillFile::Create(::testing::TempDir()).value();
  for (const int threads : {1, 2}) {
    // That leaves a few blocks for the states.
    MemoryBudget memory(threads * NeedOf(kMiddlingSweep).thread + 20'000);
    EXPECT_EQ(Swept({&kMiddlingSweep, 1}, {spill.get()}, {.threads = threads, .memory = &memory}),
              Swept({&kMiddlingSweep, 1}));
    EXPECT_EQ(memory.used(), 0);
  }
}

// Its few states have many counts each, so its buckets are far larger than most.
TEST(Sweeper, CountsTheSameWhenItsBucketsMustBeHalved) {
  const std::array sweep = {Sweep{Domain::kWhole, 50, 13}};
  MemoryBudget memory(NeedOf(sweep[0]).With(1) / 3 * 2);
  EXPECT_EQ(Swept(sweep, {}, {.memory = &memory}), Swept(sweep));
}

TEST(Sweeper, NamesAMemoryLimitThatIsTooSmallAndGivesAllBack) {
  MemoryBudget memory(100'000);
  const Limits limits = {.threads = 3, .memory = &memory};
  {
    SweepHost host(kMiddlingSweep, limits);
    const absl::Status status =
        RunSweep(kMiddlingSweep, host, limits, nullptr, [](double, bool) {}).status();
    EXPECT_EQ(status.code(), absl::StatusCode::kResourceExhausted);
    EXPECT_THAT(std::string(status.message()), HasSubstr("memory limit of 97.7 KiB"));
  }
  EXPECT_EQ(memory.used(), 0);
}

uint64_t MostBytesOfStates(const Sweep& sweep) {
  SweepHost host(sweep, {});
  uint64_t most = 0;
  uint64_t bytes = 0;
  for (Pass pass = FirstPass(host.strip()); pass.number == 0 || bytes > 0;) {
    const Pass next = PassAfter(pass, host.strip(), bytes, 1);
    bytes = host.Run(std::exchange(pass, next), next)->TotalWritten();
    most = std::max(most, bytes);
  }
  return most;
}

TEST(NeedOf, IsNearWhatTheLargestSweepOfEachDomainTakes) {
  for (const auto& [symmetry, size] : {std::pair(SymmetryClass::kNone, 28),
                                       {SymmetryClass::kAxis, 32},
                                       {SymmetryClass::kDiagonal, 38},
                                       {SymmetryClass::kHalfTurn, 38}}) {
    const Sweep largest = std::ranges::max(SweepsOf(symmetry, size), {},
                                           [](const Sweep& sweep) { return NeedOf(sweep).states; });
    EXPECT_NEAR(1.0 * NeedOf(largest).states / MostBytesOfStates(largest), 1, 0.33) << size;
  }
}

TEST(Packing, KeepsEveryStateInEveryWidthOfStrip) {
  Random random(25);
  for (int round = 0; round < 2000; ++round) {
    const int slots = random.Between(1, Boundary::kSlots - 1);
    const auto some_slots = [&] { return static_cast<uint32_t>(random.Next() >> (64 - slots)); };
    const Boundary boundary = {some_slots(), some_slots(), some_slots(),
                               static_cast<uint16_t>(random.Below(4)),
                               static_cast<int16_t>(random.Below(slots + 1) - 1)};
    const int least = random.Between(0, kMaxCountedSize);
    std::vector<absl::uint128> counts(random.Between(1, kMaxCountedSize + 1 - least));
    const int unused_bits = random.Below(128);
    for (absl::uint128& count : counts)
      count = absl::MakeUint128(random.Next(), random.Next()) >> unused_bits;

    const Packing packing(slots);
    std::string bytes(packing.MostBytes(kMaxCountedSize) + Packing::kOverrun, 'x');
    const char* const end = packing.Pack<absl::uint128>(boundary, least, counts, bytes.data());
    const Packing::Head head = packing.UnpackHead(bytes.data());
    std::vector<absl::uint128> unpacked(head.state.sizes());
    packing.UnpackCounts(bytes.data(), head, unpacked.data());
    ASSERT_EQ(packing.BytesOf(head), end - bytes.data());
    ASSERT_EQ(head.state.boundary, boundary);
    ASSERT_EQ(head.state.least, least);
    ASSERT_EQ(unpacked, counts);
  }
}

// With sanitizers, this shows that no bytes lead a pass astray.
TEST(SweepHost, RunsOrRefusesAnyBytes) {
  Random random(25);
  const Pass pass = {.number = 1, .row = 3, .begin = 1, .end = 8};
  const Packing packing(Strip::Of(kMiddlingSweep, {})->MostSlots());
  for (int round = 0; round < 200; ++round) {
    const auto any = [&] { return static_cast<uint32_t>(random.Below(1 << 9)); };
    std::string bytes(2000, 0);
    char* end = bytes.data();
    for (int i = 0; i < 50; ++i) {
      const Boundary malformed = {any(), any(), any(), 0,
                                  static_cast<int16_t>(random.Below(32) - 1)};
      end = packing.Pack<uint64_t>(malformed, random.Below(30), std::array{random.Next()}, end);
    }
    const bool cut_short = random.Coin();
    bytes.resize(end - bytes.data() - (cut_short ? 1 : 0));
    SweepHost host(kMiddlingSweep, {});
    ASSERT_TRUE(host.Append(pass, 0, bytes).ok());
    EXPECT_EQ(host.Run(pass, PassAfter(pass, host.strip(), 0, 1)).status(),
              cut_short ? DamagedStates() : absl::OkStatus());
  }
}

}  // namespace
}  // namespace ice::polyomino
