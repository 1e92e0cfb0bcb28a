#include "coordinator/pieces/divided_sweep.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <numeric>
#include <utility>

#include "common/base/status_macros.h"
#include "common/base/threads.h"

namespace ice {

using polyomino::Pass;
using polyomino::PassResult;

DividedSweep::DividedSweep(const polyomino::Sweep& sweep, const WorkerCalls& calls, Team& team,
                           std::stop_token stop)
    : sweep_(sweep), calls_(calls), team_(team), stop_(std::move(stop)) {}

absl::Status DividedSweep::Enlist() {
  absl::Status failure = absl::UnavailableError("no worker is left");
  for (Member& member : team_.Present()) {
    if (!asked_.insert(member.info.id).second) continue;
    std::unique_ptr<SweepCall> call = calls_.NewSweepCall(member, stop_);
    const absl::StatusOr<SweepCall::Offer> offer = call->Open(sweep_);
    if (offer.ok()) {
      hosts_.push_back({std::move(member), std::move(call), *offer});
    } else {
      failure = Blame(member, offer.status());
    }
  }
  return hosts_.empty() ? failure : absl::OkStatus();
}

void DividedSweep::Share(uint64_t bytes) {
  std::vector<SweepCall::Offer> offers;
  std::ranges::transform(hosts_, std::back_inserter(offers), &Host::offer);
  const StateShares spread =
      ShareStates({std::max<uint64_t>(bytes, 1), NeedOf(sweep_).thread}, offers);
  for (size_t i = 0; i < hosts_.size(); ++i) hosts_[i].share = spread.shares[i];
  waves_ = spread.waves;
}

std::vector<polyomino::Room> DividedSweep::Rooms() const {
  std::vector<polyomino::Room> rooms;
  rooms.reserve(hosts_.size());
  for (const Host& host : hosts_)
    rooms.push_back({host.member.info.memory_limit, host.offer.room.disk});
  return rooms;
}

int DividedSweep::threads() const {
  int threads = 0;
  for (const Host& host : hosts_) threads += host.offer.threads;
  return threads * waves_;  // Each wave needs shards for all of them.
}

DividedSweep::Host& DividedSweep::LeastLoaded(uint64_t bytes) {
  return *std::ranges::max_element(hosts_, {}, [bytes](const Host& host) {
    return host.share / static_cast<double>(host.load + bytes + 1);
  });
}

absl::StatusOr<PassResult> DividedSweep::Run(const Pass& pass, const Pass& next) {
  ICE_RETURN_IF_ERROR(Enlist());
  std::vector<uint64_t> sizes(pass.shards);
  for (Host& host : hosts_) {
    host.waiting.resize(pass.shards);
    std::ranges::transform(sizes, host.waiting, sizes.begin(), std::plus());
  }
  Share(std::accumulate(sizes.begin(), sizes.end(), uint64_t{0}));
  std::vector<int> shards(pass.shards);
  std::iota(shards.begin(), shards.end(), 0);
  std::ranges::sort(shards, std::greater(), [&](int shard) { return sizes[shard]; });

  const int waves = std::clamp(pass.shards / static_cast<int>(hosts_.size()), 1, waves_);
  for (int wave = 0; wave < waves; ++wave) {
    for (Host& host : hosts_) {
      host.dealt.clear();
      host.load = host.made.TotalWritten();
    }
    for (int i = wave; i < pass.shards; i += waves) {
      Host& host = LeastLoaded(sizes[shards[i]]);
      host.dealt.push_back(shards[i]);
      host.load += sizes[shards[i]];
    }
    ICE_RETURN_IF_ERROR(RunWave(pass, next));
  }
  PassResult sum;
  for (Host& host : hosts_) {
    sum.Add(host.made);
    host.waiting = std::exchange(host.made, {}).bytes_written;
  }
  return sum;
}

absl::Status DividedSweep::RunWave(const Pass& pass, const Pass& next) {
  std::vector<Failure> failures(hosts_.size());
  ThreadGroup threads;
  for (size_t i = 0; i < hosts_.size(); ++i) {
    if (hosts_[i].dealt.empty()) continue;
    threads.StartOrRun([&, i] { failures[i] = FetchAndRun(i, pass, next); });
  }
  threads.Join();

  // A host that fails by itself makes the others' fetches fail too, so its own error comes first.
  const Failure& first = *std::ranges::min_element(failures, {}, [](const Failure& failure) {
    return std::pair(failure.status.ok(), absl::IsAborted(failure.status));
  });
  return first.status.ok() ? absl::OkStatus() : Blame(first.host->member, first.status);
}

DividedSweep::Failure DividedSweep::FetchAndRun(size_t number, const Pass& pass, const Pass& next) {
  Host& host = hosts_[number];

  // Each host begins with the one after it, so that all of them give at the same time.
  for (size_t step = 1; step < hosts_.size(); ++step) {
    const Host& other = hosts_[(number + step) % hosts_.size()];
    if (std::ranges::none_of(host.dealt, [&](int shard) { return other.waiting[shard] > 0; }))
      continue;
    const absl::Status status = host.call->Fetch(RouteBetween(host.member, other.member),
                                                 other.offer.host, pass, host.dealt);
    if (!status.ok()) return {status, absl::IsAborted(status) ? &other : &host};
  }
  const absl::StatusOr<PassResult> result = host.call->RunShards(pass, next, host.dealt);
  if (result.ok()) host.made.Add(*result);
  return {result.status(), &host};
}

absl::Status DividedSweep::Read(const Pass& pass, polyomino::StatesSink sink) {
  for (const Host& host : hosts_) {
    absl::Status taken;
    const absl::Status status = host.call->Read(
        pass, [&](int shard, absl::string_view bytes) { return taken = sink(shard, bytes); });
    ICE_RETURN_IF_ERROR(taken);
    if (!status.ok()) return Blame(host.member, status);
  }
  return absl::OkStatus();
}

absl::Status DividedSweep::Append(const Pass& pass, int shard, absl::string_view bytes) {
  if (appended_to_ == nullptr) Share(NeedOf(sweep_).states);
  if (std::exchange(appended_shard_, shard) != shard) appended_to_ = &LeastLoaded(bytes.size());
  Host& host = *appended_to_;
  host.load += bytes.size();
  host.waiting.resize(pass.shards);
  host.waiting[shard] += bytes.size();
  const absl::Status status = host.call->Append(pass, shard, bytes);
  return status.ok() ? status : Blame(host.member, status);
}

bool DividedSweep::FitsWithout(const Member& member) const {
  const polyomino::MemoryNeed need = NeedOf(sweep_);
  uint64_t room = 0;
  for (const Host& host : hosts_) {
    if (host.member.info.id != member.info.id) room += RoomForStates(need, host.offer.room);
  }
  return room >= need.states;
}

absl::Status DividedSweep::Blame(const Member& member, const absl::Status& status) {
  if (stop_.stop_requested()) return absl::CancelledError("cancelled");

  // A worker whose memory or disk is full would fill up again, so it gets no second try.
  const bool full = absl::IsResourceExhausted(status) || absl::IsDataLoss(status);
  if (full && !FitsWithout(member)) return NoRoomOn(member, status);
  team_.NoteFailure(member, status, full ? Team::kMostFailures : 1);
  return absl::UnavailableError(status.message());
}

}  // namespace ice
