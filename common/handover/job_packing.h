// What `ice` and ice-remote send each other. The verb "job" takes a ClusterJob, sends JobStats as
// progress, and its result is a ClusterAnswer. The verb "status" takes nothing, and its result is a
// PoolStatus.

#pragma once

#include <string>

#include "common/handover/job.h"
#include "common/handover/packing.h"

namespace ice {

inline constexpr const char* kJobVerb = "job";
inline constexpr const char* kStatusVerb = "status";

struct PoolStatus {
  std::string table;
  bool usable = false;  // At least one worker is.
};

template <>
struct Packing<PoolStatus> {
  static void Visit(Packer& packer, PoolStatus& status) { packer(status.table, status.usable); }
};

template <>
struct Packing<Board> {
  static void Visit(Packer& packer, Board& board) {
    int width = board.width();
    int height = board.height();
    packer(width, height);
    if (width == 0 && height == 0) return;
    if (!Board::CheckSize(width, height).ok()) {
      packer.Fail();
      return;
    }
    if (packer.unpacking()) board = Board(width, height);
    for (int y = 0; y < height; ++y) packer.Bytes(board.Row(y).data(), board.Row(y).size_bytes());
  }
};

template <>
struct Packing<ClusterJob> {
  static void Visit(Packer& packer, ClusterJob& job) {
    auto& [puzzle, engines, shortest, seed, share, workers_only] = job;
    packer(puzzle.start, puzzle.end, engines, shortest, seed, share, workers_only);
  }
};

template <>
struct Packing<Solved> {
  static void Visit(Packer& packer, Solved& solved) { packer(solved.moves); }
};

template <>
struct Packing<Impossible> {
  static void Visit(Packer& packer, Impossible& impossible) {
    packer(impossible.why.reason, impossible.why.cells);
  }
};

template <>
struct Packing<EngineStats> {
  static void Visit(Packer& packer, EngineStats& stats) {
    packer(stats.engine, stats.effort, stats.detail, stats.answered);
  }
};

template <>
struct Packing<WorkerStats> {
  static void Visit(Packer& packer, WorkerStats& stats) {
    packer(stats.address, stats.positions, stats.bytes_sent, stats.effort);
  }
};

template <>
struct Packing<JobStats> {
  static void Visit(Packer& packer, JobStats& stats) {
    packer(stats.engines, stats.workers, stats.restarts);
  }
};

}  // namespace ice
