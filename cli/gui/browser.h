#pragma once

#include <string>

namespace ice {

// Opens `url` with the program named by BROWSER, or else with xdg-open if there is a desktop. Does
// not wait, and says nothing when there is no browser. The browser gets none of our standard
// streams, and outlives us.
void OpenBrowser(std::string url);

}  // namespace ice
