#include "common/polyomino/piece/piece_file.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "common/base/byte_size.h"
#include "common/base/machine.h"
#include "common/base/status_macros.h"
#include "common/base/text.h"

namespace ice::polyomino {
namespace {

struct Sizes {
  int least;
  int most;
};

constexpr Sizes kAssignmentSizes = {4, 10};
constexpr Sizes kAllSizes = {1, kMaxSize};

// What matters of a line that is not blank, however long it is.
struct DigitLine {
  uint64_t number = 0;
  uint64_t digits = 0;
  uint64_t ones = 0;
  std::array<uint16_t, kMaxSize + 1> one_at = {};  // Of the first kMaxSize ones.
  int stray = Input::kEnd;                         // The first byte that is out of place.
};

class DigitLineReader {
 public:
  explicit DigitLineReader(Input& input) : input_(input), text_(RefuseWrappedText(input)) {}

  // False at the end of the input, and where it stops being text.
  bool Next(DigitLine& line) {
    if (!text_.ok()) return false;
    SkipBlanks();
    while (SkipLineEnd()) SkipBlanks();
    if (input_.Peek() == Input::kEnd) return false;
    line = {.number = number_};
    ReadDigits(line);
    const int after_digits = input_.Peek();
    SkipBlanks();
    if (const int next = input_.Peek(); next != Input::kEnd && next != '\n' && next != '\r') {
      line.stray = after_digits;
      SkipRestOfLine();
    }
    return text_.ok();
  }

  // Once Next() is false: why the input ended early, if it did.
  absl::Status status() const { return input_.Explain(text_); }

 private:
  bool SkipIf(absl::string_view text) {
    const bool found = input_.Ahead(text.size()).substr(0, text.size()) == text;
    if (found) input_.Skip(text.size());
    return found;
  }

  void SkipBlanks() {
    while (SkipBlank(input_)) {
    }
  }

  void SkipRestOfLine() {
    int byte = input_.Peek();
    for (; byte > 0 && byte != '\n' && byte != '\r'; byte = input_.Peek()) input_.Skip();
    if (byte != 0) return;
    text_ =
        absl::InvalidArgumentError(absl::StrCat("line ", number_, ": ", NulByteError().message()));
  }

  bool SkipLineEnd() {
    const bool found = SkipIf("\n") || SkipIf("\r\n") || SkipIf("\r");
    if (found) ++number_;
    return found;
  }

  void ReadDigits(DigitLine& line) {
    for (absl::string_view ahead = input_.Ahead(); !ahead.empty(); ahead = input_.Ahead()) {
      size_t taken = 0;
      uint64_t ones = line.ones;
      for (; taken < ahead.size() && (ahead[taken] | 1) == '1'; ++taken) {
        line.one_at[std::min<uint64_t>(ones, kMaxSize)] = line.digits + taken;
        ones += ahead[taken] - '0';
      }
      line.ones = ones;
      line.digits += taken;
      input_.Skip(taken);
      if (taken < ahead.size()) return;
    }
  }

  Input& input_;
  absl::Status text_;
  uint64_t number_ = 1;
};

absl::StatusOr<Piece> Decode(const DigitLine& line, Sizes sizes) {
  if (line.stray != Input::kEnd) {
    return absl::InvalidArgumentError(
        absl::ascii_isprint(line.stray) ? absl::StrFormat("'%c' is not 0 or 1", line.stray)
                                        : absl::StrFormat("byte 0x%02X is not 0 or 1", line.stray));
  }
  const auto size = static_cast<uint64_t>(std::sqrt(line.digits));
  if (size * size != line.digits || std::cmp_less(size, sizes.least) ||
      std::cmp_greater(size, sizes.most)) {
    return absl::InvalidArgumentError(
        absl::StrCat("its length, ", line.digits, ", is not the square of ", sizes.least,
                     sizes.most > sizes.least ? absl::StrCat(" to ", sizes.most) : ""));
  }
  if (line.ones != size) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the number of ones is %d, not %d", line.ones, size));
  }
  std::array<Square, kMaxSize> squares;
  const auto side = static_cast<unsigned>(size);
  for (unsigned i = 0; i < side; ++i) {
    squares[i] = {static_cast<uint8_t>(line.one_at[i] % side),
                  static_cast<uint8_t>(line.one_at[i] / side)};
  }
  const Piece piece({squares.data(), size});
  if (!piece.IsConnected()) return absl::InvalidArgumentError("the ones are not connected");
  return piece;
}

absl::Status CheckAssignmentRules(const DigitLine& line) {
  ICE_ASSIGN_OR_RETURN(const Piece piece, Decode(line, kAssignmentSizes));
  return piece.HasRowGap() ? absl::InvalidArgumentError("a row has a gap") : absl::OkStatus();
}

absl::StatusOr<Piece> DecodeListed(const DigitLine& line, int size, Kind kind) {
  ICE_ASSIGN_OR_RETURN(const Piece piece, Decode(line, {size, size}));
  const auto in_first_column = [size](int digit) { return digit % size == 0; };
  if (line.one_at[0] >= size ||
      std::ranges::none_of(std::span(line.one_at).first(size), in_first_column)) {
    return absl::InvalidArgumentError("it is not shifted to the top left");
  }
  if (kind == Kind::kBlokus && piece.HasRowGap())
    return absl::InvalidArgumentError("a row has a gap");
  return piece;
}

void NoteFault(FaultyLines& lines, uint64_t line, absl::string_view why) {
  if (lines.count++ > 0) return;
  lines.first = line;
  lines.why_first = std::string(why);
}

// The width, and a bit for each cell of the box. Up to 20 squares this needs no allocation.
std::string KeyOf(const Piece& piece) {
  std::string key(1, static_cast<char>(piece.width()));
  uint64_t bits = 0;
  int bit_count = 0;
  for (int y = 0; y < piece.height(); ++y) {
    bits |= uint64_t{piece.row(y)} << bit_count;
    for (bit_count += piece.width(); bit_count >= 8; bit_count -= 8, bits >>= 8) {
      key.push_back(static_cast<char>(bits));
    }
  }
  if (bit_count > 0) key.push_back(static_cast<char>(bits));
  return key;
}

}  // namespace

PieceSet::PieceSet(Group group, MemoryBudget* memory) : group_(group) {
  if (memory != nullptr) claim_.emplace(*memory);
}

bool PieceSet::Contains(const Piece& piece) const {
  return first_lines_.contains(KeyOf(piece.Canonical(group_)));
}

absl::StatusOr<uint64_t> PieceSet::Add(const Piece& piece, uint64_t line) {
  ICE_RETURN_IF_ERROR(MakeRoom());
  return first_lines_.try_emplace(KeyOf(piece.Canonical(group_)), line).first->second;
}

// The table does not survive a failed allocation, so it grows only here.
absl::Status PieceSet::MakeRoom() {
  constexpr size_t kAlwaysThere = size_t{1} << 20;  // Asking the system would slow a small run.
  const size_t capacity = first_lines_.capacity();
  if (size() < capacity / 4 * 3) return absl::OkStatus();
  const size_t bytes = 2 * (capacity + 1) * (sizeof(decltype(first_lines_)::value_type) + 1);
  const bool fits =
      claim_ ? claim_->Grow(bytes) : bytes <= kAlwaysThere || bytes <= DefaultMemoryLimit();
  if (!fits) {
    return absl::ResourceExhaustedError(absl::StrCat("out of memory after ", size(),
                                                     " distinct pieces: more need another ",
                                                     FormatByteSize(bytes)));
  }
  first_lines_.rehash(2 * capacity + 1);
  if (claim_) claim_->Shrink(claim_->bytes() - bytes);
  return absl::OkStatus();
}

absl::StatusOr<Validity> Validate(Input& input, const Complaint& complain) {
  Validity validity;
  DigitLineReader reader(input);
  for (DigitLine line; reader.Next(line);) {
    const absl::Status status = CheckAssignmentRules(line);
    ++(status.ok() ? validity.valid : validity.invalid);
    if (!status.ok() && complain) complain(line.number, status.message());
  }
  ICE_RETURN_IF_ERROR(reader.status());
  return validity;
}

absl::StatusOr<uint64_t> CountDistinct(Input& input, const Complaint& complain) {
  PieceSet pieces(kAllSymmetries);
  DigitLineReader reader(input);
  for (DigitLine line; reader.Next(line);) {
    const absl::StatusOr<Piece> piece = Decode(line, kAllSizes);
    if (!piece.ok()) {
      return input.Explain(absl::InvalidArgumentError(
          absl::StrFormat("line %d is not a piece: %s", line.number, piece.status().message())));
    }
    ICE_ASSIGN_OR_RETURN(const uint64_t first, pieces.Add(*piece, line.number));
    if (first != line.number && complain)
      complain(line.number, absl::StrCat("repeats line ", first));
  }
  ICE_RETURN_IF_ERROR(reader.status());
  return pieces.size();
}

absl::StatusOr<PieceList> ReadList(Input& input, int size, Kind kind, const Limits& limits) {
  constexpr uint64_t kLinesPerCheck = 4096;
  PieceList list = {.pieces = PieceSet(GroupOf(kind), limits.memory)};
  DigitLineReader reader(input);
  uint64_t lines = 0;
  for (DigitLine line; reader.Next(line);) {
    if (++lines % kLinesPerCheck == 0) ICE_RETURN_IF_ERROR(limits.Check());
    const absl::StatusOr<Piece> piece = DecodeListed(line, size, kind);
    if (!piece.ok()) {
      NoteFault(list.invalid, line.number, piece.status().message());
      continue;
    }
    ICE_ASSIGN_OR_RETURN(const uint64_t first, list.pieces.Add(*piece, line.number));
    if (first == line.number) continue;
    NoteFault(list.repeated, line.number, absl::StrCat("the piece of line ", first));
  }
  ICE_RETURN_IF_ERROR(reader.status());
  return list;
}

}  // namespace ice::polyomino
