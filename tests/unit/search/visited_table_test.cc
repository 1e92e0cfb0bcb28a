#include "common/search/store/visited_table.h"

#include <gtest/gtest.h>

#include <map>
#include <string>

#include "common/base/random.h"

namespace ice {
namespace {

struct TableKind {
  std::string name;
  size_t words;
  bool vectors;
};

class VisitedTableTest : public testing::TestWithParam<TableKind> {
 protected:
  static std::unique_ptr<VisitedTable> NewTable(MemoryBudget& memory) {
    const VisitedTable::Options options = {.key_words = GetParam().words, .memory = &memory};
    return options.key_words == 1 ? NewNarrowTable(options, GetParam().vectors)
                                  : NewWideTable(options);
  }

  // Keys differ in one word only, and number 0 is all zeros.
  static Key KeyNumbered(uint64_t number) {
    Key key(GetParam().words);
    key[number % key.size()] = number;
    return key;
  }

  static void Append(KeyView key, Key& list) { list.insert(list.end(), key.begin(), key.end()); }
};

TEST_P(VisitedTableTest, AgreesWithAMapWhileItGrows) {
  const auto table = NewTable(MemoryBudget::Unlimited());
  std::map<Key, Stamp> expected;
  Random random(1);
  for (Stamp stamp = 0; stamp < 40; ++stamp) {
    Key batch;
    Key fresh;
    for (int i = random.Below(1200); i > 0; --i) {
      const Key key = KeyNumbered(random.Below(20 + 500 * static_cast<int>(stamp)));
      Append(key, batch);
      if (expected.emplace(key, stamp).second) Append(key, fresh);
    }
    const KeyList added = table->Insert(batch, stamp).value();
    ASSERT_EQ(Key(added.begin(), added.end()), fresh);
  }
  std::map<Key, Stamp> listed;
  table->ForEach([&](KeyView key, Stamp stamp) { listed[Key(key.begin(), key.end())] = stamp; });
  EXPECT_EQ(listed, expected);
  EXPECT_EQ(table->size(), expected.size());
  for (const auto& [key, stamp] : expected) ASSERT_EQ(table->StampOf(key), stamp);
  EXPECT_EQ(table->StampOf(KeyNumbered(1'000'000)), kUnseen);
}

TEST_P(VisitedTableTest, FindsTheOneKeyOfAListThatItHolds) {
  const auto table = NewTable(MemoryBudget::Unlimited());
  Key list;
  for (int number = 0; number < 100; ++number) Append(KeyNumbered(number), list);
  EXPECT_TRUE(table->FindAny(list).empty());
  for (const int number : {100, 77}) {
    Key key = KeyNumbered(number);
    ASSERT_TRUE(table->Insert(key, 1));
    const KeyView found = table->FindAny(list);
    EXPECT_EQ(Key(found.begin(), found.end()), number == 77 ? key : Key());
  }
}

TEST_P(VisitedTableTest, KeepsItsKeysWhenItCannotGrow) {
  MemoryBudget budget(20'000);
  const auto table = NewTable(budget);
  uint64_t count = 0;
  for (Key key = KeyNumbered(0); table->Insert(key, 3); key = KeyNumbered(++count)) {
    ASSERT_LT(count, 2'500);
  }
  EXPECT_EQ(table->size(), count);
  for (uint64_t number = 0; number < count; ++number) {
    ASSERT_EQ(table->StampOf(KeyNumbered(number)), 3);
  }
}

INSTANTIATE_TEST_SUITE_P(Kinds, VisitedTableTest,
                         testing::Values(TableKind{"NarrowPlain", 1, false},
                                         TableKind{"NarrowVectors", 1, true},
                                         TableKind{"Wide", 3, false}),
                         [](const auto& kind) { return kind.param.name; });

}  // namespace
}  // namespace ice
