#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/base/descriptor.h"

namespace ice::polyomino {

// Standard output, as the file that a list with a checkpoint goes to.
//
// A *bookmark* holds the length and the checksum of the file at a checkpoint. Bytes beyond the last
// bookmark may be from a run that was killed, or may be somebody else's. So the next run prints the
// same list, and compares it with them until they are used up. All that it ever cuts off is the
// last messages of a run whose standard error went to the file too.
class ListFile {
 public:
  // InvalidArgument unless standard output is a regular file. The list goes after what it holds.
  static absl::StatusOr<ListFile> Open();

  // Carries on from a bookmark, after reading the file up to there. False if the file is empty
  // instead, as `>` leaves it. InvalidArgument if it is another file, or has been changed.
  absl::StatusOr<bool> Resume(absl::string_view bookmark);

  // InvalidArgument, with the file as it was, if it holds other bytes where `text` belongs.
  absl::Status Print(absl::string_view text);

  // Puts what has been printed on the disk, and returns a bookmark of where it ends.
  absl::StatusOr<std::string> Bookmark();

 private:
  // The first bytes of the file.
  struct Prefix {
    uint64_t length = 0;
    uint32_t checksum = 0;

    void Extend(absl::string_view bytes);
  };

  explicit ListFile(Descriptor reader);

  // Fewer bytes only at the end of the file.
  absl::StatusOr<std::string> ReadAt(uint64_t offset, uint64_t bytes) const;
  absl::StatusOr<Prefix> ReadOn(Prefix prefix, uint64_t length) const;
  absl::Status SkipWhatIsThere(absl::string_view& text);
  absl::Status DropOwnMessages();

  Descriptor reader_;  // The shell opened standard output for writing only.
  Prefix bookmarked_;
  Prefix printed_;
  bool takes_messages_;     // Whether it is, or in any run of this list was, standard error too.
  bool comparing_ = false;  // Whether the file may go on after `printed_`.
};

}  // namespace ice::polyomino
