// What `ipa3` and ice-remote send each other. The verb "pieces" takes an Order, sends each Delivery
// as progress, and its result is empty.

#pragma once

#include <span>

#include "common/handover/packing.h"
#include "common/polyomino/farm/farm.h"

namespace ice {

inline constexpr const char* kPiecesVerb = "pieces";

template <>
struct Packing<polyomino::PieceRequest> {
  static void Visit(Packer& packer, polyomino::PieceRequest& request) {
    packer(request.query, request.slice, request.after);
  }
};

template <>
struct Packing<polyomino::Delivery> {
  static void Visit(Packer& packer, polyomino::Delivery& delivery) {
    auto& [tally, squares, worker] = delivery.result;
    packer(tally, worker, delivery.last_seed, delivery.progress);
    squares.resize(packer.Size(squares.size()));
    if (!squares.empty()) packer.Bytes(squares.data(), std::span(squares).size_bytes());
  }
};

}  // namespace ice
