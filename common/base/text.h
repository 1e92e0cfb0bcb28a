// What the readers of text files share: the blanks that they overlook, and the files that they
// refuse because they are no plain text.

#pragma once

#include "absl/status/status.h"
#include "common/base/input.h"

namespace ice {

// Consumes one character that a person does not see and that ends no line, if one comes next.
// Besides spaces and tabs: text from a web page brings no-break spaces, joined files bring byte
// order marks, and DOS ends a file with Ctrl-Z.
bool SkipBlank(Input& input);

// InvalidArgument, naming the format and the cure, if the input begins like an archive or a
// formatted document. It consumes nothing.
absl::Status RefuseWrappedText(Input& input);

// InvalidArgument for a NUL byte in a line, which no plain text in a single encoding has. Reading
// on would take the lines in the other encoding for mistakes of the file's author.
absl::Status NulByteError();

}  // namespace ice
