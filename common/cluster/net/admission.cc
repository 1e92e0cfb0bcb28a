#include "common/cluster/net/admission.h"

#include "absl/strings/str_cat.h"

namespace ice {

absl::StatusOr<Admission::Ticket> Admission::Enter() {
  int before = admitted_;
  while (before < places_) {
    if (admitted_.compare_exchange_weak(before, before + 1)) return Ticket(this);
  }
  return absl::UnavailableError(absl::StrCat("busy with ", places_, " ", what_));
}

}  // namespace ice
