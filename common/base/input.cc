#include "common/base/input.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace ice {
namespace {

// Characters outside ASCII mean nothing to the readers, so each becomes a question mark, or a space
// if it cannot be seen. Digits that were appended in ASCII become NUL, which the readers refuse.
char NarrowUnit(int unit) {
  if (unit < 0x80) return static_cast<char>(unit);
  if (unit == 0xA0 || unit == 0x200B || unit == 0x202F || unit == 0xFEFF) return ' ';
  const auto is_numeric = [](int byte) {
    return absl::StrContains("0123456789 \r\n", static_cast<char>(byte));
  };
  return is_numeric(unit >> 8) && is_numeric(unit & 0xFF) ? '\0' : '?';
}

}  // namespace

Input::Input(const std::string& path) : name_(NameOf(path)), owns_descriptor_(path != "-") {
  descriptor_ = owns_descriptor_ ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
  if (descriptor_ < 0) error_number_ = errno;
  DropByteOrderMark();
}

Input::Input(absl::string_view bytes, absl::string_view name) : name_(name), unfetched_(bytes) {
  DropByteOrderMark();
}

Input::~Input() {
  if (owns_descriptor_ && descriptor_ >= 0) close(descriptor_);
}

void Input::SkipToLineEnd() {
  for (int byte = Peek(); byte != kEnd && byte != '\n' && byte != '\r'; byte = Peek()) Skip();
}

size_t Input::Read(std::span<char> to) {
  size_t count = 0;
  while (count < to.size() && Peek() != kEnd) {
    const size_t copied = ahead_.copy(to.data() + count, to.size() - count);
    Skip(copied);
    count += copied;
  }
  return count;
}

absl::Status Input::Explain(const absl::Status& status) const {
  if (error_number_ != 0) {
    return absl::NotFoundError(
        absl::StrCat("cannot read ", name_, ": ", std::generic_category().message(error_number_)));
  }
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(name_, ": ", status.message())};
}

void Input::DropByteOrderMark() {
  const absl::string_view first = Ahead(3);
  const bool marked_utf8 = absl::StartsWith(first, "\xEF\xBB\xBF");
  if (marked_utf8) Skip(3);
  big_endian_ = absl::StartsWith(first, "\xFE\xFF");
  utf16_ = big_endian_ || absl::StartsWith(first, "\xFF\xFE");
  had_byte_order_mark_ = marked_utf8 || utf16_;
  if (utf16_) {
    char* const rest = buffer_.get() + 2;
    ahead_ = {rest, Narrow(rest, first.size() - 2)};
  }
}

void Input::Refill(size_t wanted) {
  if (ended_) return;
  size_t size = ahead_.size();
  if (ahead_.data() != buffer_.get()) std::ranges::copy(ahead_, buffer_.get());
  while (size < std::min(wanted, kBufferBytes) && !ended_) {
    char* const fresh = buffer_.get() + size;
    const size_t fetched = Fetch(fresh, kBufferBytes);
    ended_ = fetched == 0;
    size += utf16_ ? Narrow(fresh, fetched) : fetched;
  }
  ahead_ = {buffer_.get(), size};
}

size_t Input::Fetch(char* to, size_t room) {
  if (descriptor_ < 0) {
    const size_t count = unfetched_.copy(to, room);
    unfetched_.remove_prefix(count);
    return count;
  }
  while (true) {
    const ssize_t count = read(descriptor_, to, room);
    if (count >= 0) return count;
    if (errno == EAGAIN) {  // The parent handed down a non-blocking pipe.
      pollfd readable = {.fd = descriptor_, .events = POLLIN, .revents = 0};
      poll(&readable, 1, -1);
    } else if (errno != EINTR) {
      error_number_ = errno;
      return 0;
    }
  }
}

size_t Input::Narrow(char* bytes, size_t count) {
  size_t narrowed = 0;
  for (size_t i = 0; i < count; ++i) {
    const int second = static_cast<unsigned char>(bytes[i]);
    if (half_unit_ == kEnd) {
      half_unit_ = second;
      continue;
    }
    const int first = std::exchange(half_unit_, kEnd);
    const int unit = big_endian_ ? first << 8 | second : second << 8 | first;
    bytes[narrowed++] = NarrowUnit(unit);
  }
  return narrowed;
}

}  // namespace ice
