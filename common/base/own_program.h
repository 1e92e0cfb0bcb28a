#pragma once

#include <string>

namespace ice {

// The folder of the running program's file, with links resolved and a slash at its end. Empty if
// the system does not tell.
std::string OwnProgramFolder();

}  // namespace ice
