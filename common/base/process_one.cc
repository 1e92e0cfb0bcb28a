#include "common/base/process_one.h"

#include <unistd.h>

#include <csignal>
#include <initializer_list>

namespace ice {

void ObeySignalsAsProcessOne() {
  if (getpid() != 1) return;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    if (std::signal(signal, [](int received) { _exit(128 + received); }) == SIG_IGN) {
      std::signal(signal, SIG_IGN);
    }
  }
}

}  // namespace ice
