#pragma once

#include <string>

namespace ice {

// Opens an address with the program named by BROWSER, or else with xdg-open if there is a desktop.
// It does not wait, and says nothing when there is no browser. The browser gets none of our
// standard streams, and outlives us.
//
// Every user of the machine can read a command's arguments, and the address holds a secret. So the
// browser is given a page that only this user can read, which forwards it. Destruction removes it.
class BrowserLaunch {
 public:
  explicit BrowserLaunch(const std::string& url);
  BrowserLaunch(const BrowserLaunch&) = delete;
  BrowserLaunch& operator=(const BrowserLaunch&) = delete;
  ~BrowserLaunch();

 private:
  std::string page_path_;
};

}  // namespace ice
