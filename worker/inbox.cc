#include "worker/inbox.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/search/host/partition_map.h"

namespace ice {
namespace {

absl::Status MissingParcel(uint64_t number) {
  return absl::InternalError(absl::StrCat("parcel ", number, " is missing"));
}

}  // namespace

Inbox::Inbox(Cores& intake, Inserter insert) : intake_(intake), insert_(std::move(insert)) {}

absl::Status Inbox::OpenLink(int sender) {
  const std::scoped_lock lock(mutex_);
  if (sender < 0 || sender >= kMaxHosts) {
    return absl::InvalidArgumentError("there is no such seat");
  }
  if (std::exchange(senders_[sender].linked, true)) {
    return absl::AlreadyExistsError("that seat has had a link");
  }
  return absl::OkStatus();
}

absl::Status Inbox::Deliver(int sender, uint64_t number, std::string keys) {
  std::unique_lock lock(mutex_);
  uint64_t& delivered = senders_[sender].delivered;
  if (!failure_.ok() || number <= delivered) return failure_;
  if (number != delivered + 1) return MissingParcel(delivered + 1);
  ++delivered;
  Parcel parcel = {sender, std::move(keys)};
  if (in_round_ && queued_bytes_ + parcel.keys.size() <= kMostQueuedBytes) {
    queued_bytes_ += parcel.keys.size();
    queue_.push_back(std::move(parcel));
    return absl::OkStatus();
  }
  lock.unlock();
  intake_.RunTurn(1, {}, [&] {
    lock.lock();
    Insert(parcel, lock);
  });
  return failure_;
}

absl::Status Inbox::Flush(int sender, uint64_t last_number) {
  std::unique_lock lock(mutex_);
  const Sender& counts = senders_[sender];
  if (last_number != counts.delivered) return MissingParcel(counts.delivered + 1);
  inserted_.wait(lock, [&] { return counts.inserted == last_number || !failure_.ok(); });
  return failure_;
}

void Inbox::BeginRound() {
  const std::scoped_lock lock(mutex_);
  in_round_ = true;
}

absl::Status Inbox::InsertQueued() {
  std::unique_lock lock(mutex_);
  while (!queue_.empty()) {
    const Parcel parcel = std::move(queue_.front());
    queue_.pop_front();
    queued_bytes_ -= parcel.keys.size();
    Insert(parcel, lock);
  }
  return failure_;
}

absl::Status Inbox::EndRound() {
  {
    const std::scoped_lock lock(mutex_);
    in_round_ = false;
  }
  return InsertQueued();
}

void Inbox::Insert(const Parcel& parcel, std::unique_lock<std::mutex>& lock) {
  lock.unlock();
  const absl::Status status = insert_(parcel.keys);
  lock.lock();
  failure_.Update(status);
  ++senders_[parcel.sender].inserted;
  inserted_.notify_all();
}

}  // namespace ice
