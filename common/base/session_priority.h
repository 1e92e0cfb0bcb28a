#pragma once

#include <optional>

namespace ice {

// Under autogrouping, the kernel shares the cores among sessions first, and a process's niceness
// counts only within its own. To yield to other users, the whole session must be made nice.
//
// That would slow the session's other programs, so this does it only while the process has the
// session to itself: it leads the session, the leader has ended, or it is the terminal's foreground
// job. Destruction restores the session's niceness. Not thread-safe.
class SessionPriority {
 public:
  explicit SessionPriority(int niceness) : niceness_(niceness) {}
  SessionPriority(const SessionPriority&) = delete;
  SessionPriority& operator=(const SessionPriority&) = delete;
  ~SessionPriority() { Restore(); }

  // Lowers or restores the priority as things stand. Call it now and then: sessions change, and the
  // kernel lets the users of a machine make only ten such changes a second.
  void Update();

 private:
  void Restore();

  const int niceness_;
  std::optional<int> original_;  // Set while the priority is lowered.
};

}  // namespace ice
