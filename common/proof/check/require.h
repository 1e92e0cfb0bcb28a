// Every condition that the checker puts on a certificate is a call of Require(). The first that
// fails ends the check. It throws, so that the conditions read as a plain list and none can be
// ignored; CheckCertificate() catches, and no exception leaves this library.

#pragma once

#include <stdexcept>

namespace ice::check {

// The certificate is not a proof.
struct FailedCondition : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void Require(bool condition, const char* otherwise) {
  if (!condition) throw FailedCondition(otherwise);
}

}  // namespace ice::check
