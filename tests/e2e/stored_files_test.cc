// What users stored with a released program opens, with all its finished work.

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "common/search/driver/checkpoint_store.h"
#include "common/search/driver/driven_search.h"
#include "tests/e2e/ice_fixture.h"

namespace ice {
namespace {

using ::testing::HasSubstr;

class StoredFiles : public IceTest {
 protected:
  StoredFiles() { std::filesystem::copy(SourcePath("tests/stored"), folder_.path()); }

  void Restore(const std::string& name) const {
    folder_.Write("saved/checkpoint", folder_.Read(name + ".v1.checkpoint"));
  }
};

TEST_F(StoredFiles, CertificatesOfVersion1AreAccepted) {
  for (const char* name : {"windows", "positions"}) {
    EXPECT_THAT(
        Shell(absl::StrCat("ice-check impossible-{start,end}.txt ", name, ".v1.certificate")),
        Answers("OK: the puzzle is impossible\n"));
  }
}

TEST_F(StoredFiles, AnExplorationOfVersion1KeepsItsPositions) {
  Restore("explore");
  {
    const SearchSpec spec = {SearchGoal::kCount,
                             {ReadBoard(folder_.PathOf("explore.txt")).value(), Board()}};
    const auto store = CheckpointStore::Open({folder_.PathOf("saved")}, spec.goal, spec.puzzle);
    const auto search = DrivenSearch::Create(spec, {}, {.snapshots = store.value().get()});
    EXPECT_EQ(search.value()->stats().positions(), 2081);
  }
  EXPECT_THAT(Shell("ice explore explore.txt --checkpoint saved"), Answers("29606\n"));
}

TEST_F(StoredFiles, APuzzleOfVersion1KeepsTheSearchOfEachPart) {
  const Puzzle puzzle =
      ReadPuzzle(folder_.PathOf("parts-start.txt"), folder_.PathOf("parts-end.txt")).value();
  const auto searches = [&](SearchGoal goal) {
    const auto store = CheckpointStore::Open({folder_.PathOf("saved")}, goal, puzzle);
    return store.value()->checkpoint().Keys("snapshot").size();
  };
  Restore("shortest");
  EXPECT_EQ(searches(SearchGoal::kFewestMoves), 2);
  EXPECT_THAT(Shell("ice parts-{start,end}.txt --shortest --checkpoint saved | wc -l"),
              Answers("19\n"));
  Restore("solve");
  EXPECT_EQ(searches(SearchGoal::kAnyMoves), 2);
  EXPECT_THAT(Shell("ice parts-{start,end}.txt --engine search --checkpoint saved | "
                    "ice verify parts-{start,end}.txt -"),
              Answers(HasSubstr("OK")));
}

TEST_F(StoredFiles, ACountOfVersion1KeepsItsSubtotals) {
  const std::string count = "ipa3 count 24 --kind fixed --checkpoint saved";
  Restore("count");
  EXPECT_THAT(Shell(count + " --stats --time-limit 0.000001"),
              FailsWith(3, "pieces: 5005779050536\n"));
  EXPECT_THAT(Shell(count), Answers("5239988770268\n"));
  Restore("seeds");
  EXPECT_THAT(Shell("ipa3 count 15 --kind fixed --no-holes --checkpoint saved"),
              Answers("23993874\n"));
}

TEST_F(StoredFiles, AListOfVersion1CarriesOnInItsFile) {
  Restore("list");
  EXPECT_THAT(Shell(R"(list="ipa3 generate 11 --kind free"
                       $list > whole; head -c 700000 whole > list
                       $list --checkpoint saved >> list && cmp list whole)"),
              Answers(""));
}

}  // namespace
}  // namespace ice
