#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace ice {

// The bytes of a file, a pipe or a string, read once from front to back.
//
// A byte order mark is dropped, and the UTF-16 that one announces is narrowed to a byte a
// character. A failure to open or read looks like the end of the input, and Explain() reports it.
//
// Costs one buffer, however long the input is.
class Input {
 public:
  static constexpr int kEnd = -1;

  // Few enough system calls, and few enough pages to fault in.
  static constexpr size_t kBufferBytes = size_t{32} << 10;

  // "-" is standard input.
  explicit Input(const std::string& path);

  // `bytes` must outlive the input.
  Input(absl::string_view bytes, absl::string_view name);

  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input();

  // What messages call the input at `path`.
  static std::string NameOf(const std::string& path) {
    return path == "-" ? "standard input" : path;
  }

  // The next bytes: at least `wanted`, up to kBufferBytes, unless the input ends first.
  absl::string_view Ahead(size_t wanted = 1) {
    if (ahead_.size() < wanted) Refill(wanted);
    return ahead_;
  }

  // The next byte, or kEnd.
  int Peek() { return Ahead().empty() ? kEnd : static_cast<unsigned char>(ahead_.front()); }

  // Consumes bytes that Ahead() or Peek() has shown.
  void Skip(size_t count = 1) { ahead_.remove_prefix(count); }

  // Consumes everything before the next line end.
  void SkipToLineEnd();

  // Consumes bytes into `to`, and returns how many: fewer than fit only at the end of the input.
  size_t Read(std::span<char> to);

  bool had_byte_order_mark() const { return had_byte_order_mark_; }

  // The errno of a failure to open or read, or 0.
  int error_number() const { return error_number_; }

  // What a parser that ended with `status` should report: the failure to read if there was one,
  // otherwise `status`. An error names the input.
  absl::Status Explain(const absl::Status& status) const;

 private:
  void DropByteOrderMark();
  void Refill(size_t wanted);
  size_t Fetch(char* to, size_t room);
  size_t Narrow(char* bytes, size_t count);

  std::string name_;
  int descriptor_ = -1;
  bool owns_descriptor_ = false;
  absl::string_view unfetched_;  // The source when there is no descriptor.
  bool ended_ = false;
  int error_number_ = 0;

  bool had_byte_order_mark_ = false;
  bool utf16_ = false;
  bool big_endian_ = false;
  int half_unit_ = kEnd;  // The first byte of a UTF-16 unit whose second is still to come.

  // NOLINTNEXTLINE(modernize-avoid-c-arrays): left uninitialised, so a small file touches one page.
  std::unique_ptr<char[]> buffer_ = std::make_unique_for_overwrite<char[]>(2 * kBufferBytes);
  absl::string_view ahead_;
};

}  // namespace ice
