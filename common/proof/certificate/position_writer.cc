#include "common/proof/certificate/position_writer.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <new>
#include <string>
#include <utility>

#include "common/base/status_macros.h"
#include "common/proof/find/pattern_explorer.h"

namespace ice {
namespace {

// A larger block sorts into lines that are more alike. This one's frame fits into a message.
constexpr size_t kCellsPerBlock = size_t{1} << 18;

// A number below Board::kMaxCells, and a space.
constexpr size_t kBytesPerNumber = 10;

// Appends the numbers that are in just one of two rising lists. The standard algorithm branches on
// each comparison, and those branches cannot be predicted.
void AppendDifference(std::span<const int> first, std::span<const int> second,
                      std::vector<int>& numbers) {
  size_t size = numbers.size();
  numbers.resize(size + first.size() + second.size());
  size_t i = 0;
  size_t j = 0;
  while (i < first.size() && j < second.size()) {
    const int a = first[i];
    const int b = second[j];
    numbers[size] = std::min(a, b);
    size += static_cast<size_t>(a != b);
    i += static_cast<size_t>(a <= b);
    j += static_cast<size_t>(b <= a);
  }
  for (const int number : i < first.size() ? first.subspan(i) : second.subspan(j)) {
    numbers[size++] = number;
  }
  numbers.resize(size);
}

void AppendLine(std::span<const int> numbers, std::string& text) {
  const size_t size = text.size();
  text.resize(size + numbers.size() * kBytesPerNumber);
  char* end = text.data() + size;
  for (const int number : numbers) {
    end = std::to_chars(end, end + kBytesPerNumber, number).ptr;
    *end++ = ' ';
  }
  text.resize(end - text.data());
  text.back() = '\n';
}

}  // namespace

PositionWriter::PositionWriter(const Board& root, std::span<const WindowTable> tables, int threads)
    : root_(root), tables_(tables), threads_(threads), position_(tables.empty() ? Board() : root) {}

bool PositionWriter::IsRuledOut(std::span<const Cell> extra, std::span<const Cell> missing) {
  if (tables_.empty()) return false;
  const auto flip = [&] {
    for (const Cell cell : extra) position_.Flip(cell);
    for (const Cell cell : missing) position_.Flip(cell);
  };
  flip();
  const bool ruled_out = std::ranges::any_of(tables_, [&](const WindowTable& table) {
    const Pattern pattern = PatternIn(position_, table.cells);
    return (table.viable[pattern / 64] >> pattern % 64 & 1) == 0;
  });
  flip();
  return ruled_out;
}

absl::Status PositionWriter::Add(std::span<const Cell> extra, std::span<const Cell> missing) {
  if (extra.empty() || IsRuledOut(extra, missing)) return absl::OkStatus();
  unsorted_.clear();
  for (const std::span<const Cell> half : {extra, missing}) {
    for (const Cell cell : half) unsorted_.push_back(cell.y * root_.width() + cell.x);
  }
  std::vector<int>& cells = filling_.cells;
  Entry entry = {.first = static_cast<uint32_t>(cells.size()),
                 .count = static_cast<uint32_t>(unsorted_.size())};
  const std::span<const int> numbers = unsorted_;
  AppendDifference(numbers.first(extra.size()), numbers.last(missing.size()), cells);
  const int width = std::bit_width(static_cast<uint64_t>(root_.area()));
  for (uint32_t i = 0; i < 64U / width; ++i) {
    entry.rank = entry.rank << width | (i < entry.count ? cells[entry.first + i] : 0);
  }
  filling_.entries.push_back(entry);
  return cells.size() < kCellsPerBlock ? absl::OkStatus() : PassBlockOn(threads_ > 1);
}

absl::Status PositionWriter::PassBlockOn(bool to_helper) {
  helper_.Join();
  ICE_RETURN_IF_ERROR(written_);
  full_ = std::exchange(filling_, {});
  const auto write = [this] { written_ = WriteBlock(std::move(full_)); };
  if (to_helper && helper_.StartHelper(write)) return absl::OkStatus();
  write();
  return written_;
}

absl::Status PositionWriter::WriteBlock(Block block) try {
  if (block.entries.empty()) return absl::OkStatus();
  std::ranges::sort(block.entries, [&](Entry a, Entry b) {
    if (a.rank != b.rank) return a.rank < b.rank;
    return std::ranges::lexicographical_compare(block.CellsOf(a), block.CellsOf(b));
  });
  std::string text;
  std::vector<int> flips;
  std::span<const int> last = last_written_;
  for (const Entry entry : block.entries) {
    flips.clear();
    AppendDifference(last, block.CellsOf(entry), flips);
    if (flips.empty()) return absl::InternalError("the search gave a position twice");
    AppendLine(flips, text);
    last = block.CellsOf(entry);
  }
  last_written_ = std::vector(last.begin(), last.end());
  ICE_ASSIGN_OR_RETURN(std::string frame, CompressFrame(text));
  return list_->Append({std::ssize(block.entries), std::move(frame)});
} catch (const std::bad_alloc&) {
  return absl::ResourceExhaustedError("the system is out of memory");
}

absl::StatusOr<std::shared_ptr<const PositionList>> PositionWriter::Finish() && {
  ICE_RETURN_IF_ERROR(PassBlockOn(/*to_helper=*/false));
  return std::move(list_);
}

}  // namespace ice
