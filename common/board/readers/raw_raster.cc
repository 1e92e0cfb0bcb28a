#include "common/board/readers/raw_raster.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "common/base/status_macros.h"
#include "common/board/readers/readers.h"

namespace ice {
namespace {

// Whether `rest` is the header of the file's next image.
bool BeginsAnotherImage(absl::string_view rest) {
  rest = absl::StripLeadingAsciiWhitespace(rest);
  if (rest.size() < 3 || rest[0] != 'P' || rest[1] < '1' || rest[1] > '7') return false;
  if (rest[2] == '\n' || rest[2] == '#') return true;
  const absl::string_view next = absl::StripLeadingAsciiWhitespace(rest.substr(2));
  return absl::ascii_isspace(rest[2]) && !next.empty() &&
         (absl::ascii_isdigit(next[0]) || next[0] == '#');
}

bool EndsAnImage(absl::string_view rest) {
  return rest.empty() || rest == "\n" || rest == "\r\n" || BeginsAnotherImage(rest);
}

// Whether `rest` is `count` more bytes of the raster, and then a line end, an image or nothing.
bool IsLongerBy(absl::string_view rest, size_t count) {
  if (EndsAnImage(rest) || rest.size() < count) return false;
  rest.remove_prefix(count);
  return EndsAnImage(rest) || rest.front() == '\r' || rest.front() == '\n';
}

}  // namespace

absl::Status RawRaster::FindStart(size_t raster_bytes, size_t doubtful) {
  if (doubtful == 0) return absl::OkStatus();
  ICE_RETURN_IF_ERROR(ClaimFor("the raster", raster_bytes + doubtful, claim_));
  held_.resize(raster_bytes + doubtful);
  const std::span<char> room(held_);
  unread_ = {held_.data(), input_.Read(room.first(raster_bytes))};
  if (IsLongerBy(input_.Ahead(Input::kBufferBytes), doubtful)) {
    input_.Read(room.last(doubtful));
    unread_ = {held_.data() + doubtful, raster_bytes};
  }
  return absl::OkStatus();
}

size_t RawRaster::Read(std::span<char> to) {
  if (held_.empty()) return input_.Read(to);
  const size_t count = unread_.copy(to.data(), to.size());
  unread_.remove_prefix(count);
  return count;
}

// This goes by looks: text has no control characters, and rarely comes as whole rows with clear
// padding and no line end.
bool RawRaster::PixelsFollow(size_t row_bytes, int padding) {
  const absl::string_view rest = input_.Ahead(Input::kBufferBytes);
  if (EndsAnImage(rest)) return false;
  const auto is_binary = [](char byte) {
    return (absl::ascii_iscntrl(byte) && !absl::ascii_isspace(byte)) || byte == '\xFF';
  };
  if (std::ranges::any_of(rest, is_binary)) return true;
  if (absl::StrContains(rest, '\n')) return false;
  if (!std::ranges::all_of(rest, absl::ascii_isascii)) return true;
  for (size_t i = row_bytes - 1; i < rest.size(); i += row_bytes) {
    if ((rest[i] & padding) != 0) return false;
  }
  return rest.size() % row_bytes == 0;
}

}  // namespace ice
