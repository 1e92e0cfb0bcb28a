#pragma once

namespace ice {

// After `>&-` or `2>&-` the next file or socket would get that stream's number, and with it the
// program's output. This takes the numbers of closed streams, such that using them still fails.
// Call it in main() before anything is opened.
void ReserveStandardStreams();

}  // namespace ice
