#include "common/search/driver/trace.h"

#include <algorithm>
#include <utility>

#include "common/base/status_macros.h"
#include "common/search/space/key_bytes.h"
#include "common/search/store/pages.h"

namespace ice {
namespace {

// Walks from a position to the root of one side.
class Tracer {
 public:
  Tracer(const Problem& problem, SearchTransport& transport, const PartitionMap& map)
      : problem_(problem),
        transport_(transport),
        map_(map),
        stepper_(problem.space().NewStepper()),
        questions_(map.hosts) {}

  // Appends the move of each step, as the player would make it.
  absl::Status Walk(Side side, Key key, const Limits& limits, Moves& moves) {
    Difference difference;
    oldest_stamp_ = kUnseen;
    while (!std::ranges::equal(key, problem_.root(side))) {
      ICE_RETURN_IF_ERROR(limits.Check());
      ICE_RETURN_IF_ERROR(FindOlderNeighbour(side, key));
      problem_.space().Compare(key, oldest_, difference);
      const Cell here = difference.extra.front();
      const Cell there = difference.missing.front();
      moves.push_back((side == Side::kForward ? Slide{there, here} : Slide{here, there}).move());
      key = oldest_;
    }
    return absl::OkStatus();
  }

 private:
  absl::Status FindOlderNeighbour(Side side, KeyView key) {
    const KeyShape shape = problem_.shape();
    const Stamp own_stamp = oldest_stamp_;
    absl::Status status;
    stepper_->Step(Other(side), key, [&](KeyList neighbours) {
      for (; status.ok() && !neighbours.empty(); neighbours = neighbours.subspan(shape.words)) {
        const KeyView neighbour = neighbours.first(shape.words);
        const size_t host = map_.OwnerOf(neighbour);
        Key& question = questions_[host];
        question.insert(question.end(), neighbour.begin(), neighbour.end());
        if ((question.size() + shape.words) * sizeof(uint64_t) > kMaxKeyMessageBytes) {
          status = Ask(host, side);
        }
      }
    });
    for (size_t host = 0; status.ok() && host < questions_.size(); ++host) {
      if (!questions_[host].empty()) status = Ask(host, side);
    }
    ICE_RETURN_IF_ERROR(status);
    if (oldest_stamp_ == own_stamp) return absl::InternalError("the search has lost its path");
    return absl::OkStatus();
  }

  absl::Status Ask(size_t host, Side side) {
    const size_t words = problem_.shape().words;
    Key& question = questions_[host];
    packed_.clear();
    AppendKeys(problem_.shape(), question, packed_);
    ICE_ASSIGN_OR_RETURN(const std::vector<Stamp> stamps,
                         transport_.Lookup(static_cast<int>(host), side, packed_));
    if (stamps.size() * words != question.size()) {
      return absl::InternalError("a host answered a look-up with the wrong number of stamps");
    }
    if (const auto oldest = std::ranges::min_element(stamps); *oldest < oldest_stamp_) {
      oldest_stamp_ = *oldest;
      const KeyView key = KeyList(question).subspan((oldest - stamps.begin()) * words, words);
      oldest_.assign(key.begin(), key.end());
    }
    question.clear();
    return absl::OkStatus();
  }

  const Problem& problem_;
  SearchTransport& transport_;
  const PartitionMap& map_;
  const std::unique_ptr<Stepper> stepper_;
  std::vector<Key> questions_;  // By host: the neighbours still to ask about.
  std::string packed_;
  Key oldest_;
  Stamp oldest_stamp_ = kUnseen;
};

}  // namespace

absl::StatusOr<Moves> TraceMoves(const Problem& problem, SearchTransport& transport,
                                 const PartitionMap& map, const Meeting& meeting,
                                 const Limits& limits) {
  Key key;
  if (!ReadKeys(problem.space(), meeting.key, key).ok() || key.size() != problem.shape().words) {
    return absl::InternalError("a host reported a meeting that is no position");
  }
  MemoryClaim claim(*limits.memory);
  if (!claim.Grow(problem.stepper_bytes())) return SearchOutOfMemory();
  Tracer tracer(problem, transport, map);
  Moves moves;
  ICE_RETURN_IF_ERROR(tracer.Walk(Side::kForward, key, limits, moves));
  std::ranges::reverse(moves);
  ICE_RETURN_IF_ERROR(tracer.Walk(Side::kBackward, key, limits, moves));
  return moves;
}

}  // namespace ice
