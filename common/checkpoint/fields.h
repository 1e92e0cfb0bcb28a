// The fields of a record: numbers as base-128 varints, and bytes after their length.

#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <string>

#include "absl/strings/string_view.h"

namespace ice {

void PutNumber(uint64_t number, std::string& record);
void PutBytes(absl::string_view bytes, std::string& record);

// Numbers of a fixed size, for headers. They are stored little-endian.
static_assert(std::endian::native == std::endian::little);

template <typename Number>
std::string FixedBytes(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof(number)};
}

// `bytes` must be long enough.
template <typename Number>
Number FixedAtFront(absl::string_view bytes) {
  Number number = 0;
  std::memcpy(&number, bytes.data(), sizeof(number));
  return number;
}

// Takes fields from the front of bytes that are not trusted. A field that is missing or out of
// range reads as zero or empty, and so do all after it: check ok() before relying on any.
class FieldReader {
 public:
  explicit FieldReader(absl::string_view record) : rest_(record) {}

  uint64_t Number(uint64_t most = std::numeric_limits<uint64_t>::max());
  absl::string_view Bytes();

  absl::string_view rest() const { return rest_; }
  bool ok() const { return ok_; }

  // Whether every field was there, and nothing else.
  bool finished() const { return ok_ && rest_.empty(); }

 private:
  void Fail();

  absl::string_view rest_;
  bool ok_ = true;
};

}  // namespace ice
