#include "common/checkpoint/fields.h"

namespace ice {

void PutNumber(uint64_t number, std::string& record) {
  for (; number >= 0x80; number >>= 7) record.push_back(static_cast<char>(number | 0x80));
  record.push_back(static_cast<char>(number));
}

void PutBytes(absl::string_view bytes, std::string& record) {
  PutNumber(bytes.size(), record);
  record.append(bytes.data(), bytes.size());
}

uint64_t FieldReader::Number(uint64_t most) {
  uint64_t number = 0;
  for (int shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
    const uint64_t byte = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    if (shift == 63 && byte > 1) break;
    number |= (byte & 0x7F) << shift;
    if (number > most) break;
    if (byte < 0x80) return number;
  }
  Fail();
  return 0;
}

absl::string_view FieldReader::Bytes() {
  const uint64_t size = Number();
  if (size > rest_.size()) Fail();
  const absl::string_view bytes = rest_.substr(0, size);
  rest_.remove_prefix(bytes.size());
  return bytes;
}

void FieldReader::Fail() {
  ok_ = false;
  rest_ = {};
}

}  // namespace ice
