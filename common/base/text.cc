#include "common/base/text.h"

#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace ice {
namespace {

// The last is the no-break space of Windows-1252, and the others are UTF-8.
constexpr auto kUnusualBlanks =
    std::to_array<absl::string_view>({"\u00A0", "\u200B", "\u202F", "\uFEFF", "\xA0"});

struct Wrapping {
  absl::string_view signature;
  absl::string_view problem;
};

constexpr auto kWrappings = std::to_array<Wrapping>({
    {"\x1F\x8B", "compressed with gzip; unpack it with gunzip"},
    {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it with unzstd"},
    {"\xFD\x37zXZ", "compressed with xz; unpack it with unxz"},
    {"BZh", "compressed with bzip2; unpack it with bunzip2"},
    {"PK\x03\x04", "a ZIP archive or an office document; unpack it, or save it as plain text"},
    {"{\\rtf", "in Rich Text Format (RTF); save it as plain text"},
    {"%PDF-", "a PDF document; save it as plain text"},
    {"\x89PNG", "a PNG image, where text is needed"},
    {"<!DOCTYPE html", "a web page (HTML); save it as plain text"},
    {"<html", "a web page (HTML); save it as plain text"},
});

// Waits for more of a pipe only when the first byte fits.
bool ComesNext(Input& input, absl::string_view text) {
  return input.Peek() == static_cast<unsigned char>(text.front()) &&
         absl::StartsWithIgnoreCase(input.Ahead(text.size()), text);
}

}  // namespace

bool SkipBlank(Input& input) {
  const int byte = input.Peek();
  if (byte == ' ' || byte == '\t' || byte == '\v' || byte == '\f' || byte == '\x1A') {
    input.Skip();
    return true;
  }
  if (byte < 0x80) return false;
  for (const absl::string_view blank : kUnusualBlanks) {
    if (!ComesNext(input, blank)) continue;
    input.Skip(blank.size());
    return true;
  }
  return false;
}

absl::Status RefuseWrappedText(Input& input) {
  for (const auto& [signature, problem] : kWrappings) {
    if (ComesNext(input, signature)) {
      return absl::InvalidArgumentError(absl::StrCat("the file is ", problem));
    }
  }
  return absl::OkStatus();
}

absl::Status NulByteError() {
  return absl::InvalidArgumentError(
      "this is not plain text in one encoding: the file is binary, or UTF-16 without its byte "
      "order mark, or a mix such as PowerShell's >> makes; save it as UTF-8");
}

}  // namespace ice
