#pragma once

namespace ice {

// The kernel gives process 1, such as a container's command, only the signals that it handles. In
// that process, this makes SIGINT, SIGTERM, SIGHUP and SIGQUIT end it with the status that a shell
// would report. Elsewhere it does nothing. Call it first in main().
void ObeySignalsAsProcessOne();

}  // namespace ice
