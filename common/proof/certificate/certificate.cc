#include "common/proof/certificate/certificate.h"

#include <zstd.h>

#include "common/base/status_macros.h"
#include "common/proof/certificate/position_list.h"
#include "common/proof/find/witness_text.h"

namespace ice {
namespace {

constexpr absl::string_view kFirstLine = "ice-certificate 1\n";
constexpr absl::string_view kLastLine = "end\n";

// A certificate stays plain, for people to read, while its steps and its compressed positions are
// within these sizes.
constexpr size_t kMostPlainStepBytes = size_t{64} << 10;
constexpr size_t kMostPlainPositionBytes = size_t{4} << 10;
constexpr size_t kMostUnpackedBytes = size_t{16} << 20;

using Writer = absl::FunctionRef<absl::Status(absl::string_view)>;

absl::Status WritePacked(absl::string_view text, Writer write) {
  ICE_ASSIGN_OR_RETURN(const std::string frame, CompressFrame(text));
  return write(frame);
}

// The frame may come from another machine.
absl::Status WriteUnpacked(absl::string_view frame, Writer write) {
  const size_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  std::string text(size <= kMostUnpackedBytes ? size : 0, '\0');
  if (ZSTD_decompress(text.data(), text.size(), frame.data(), frame.size()) != size) {
    return absl::DataLossError("the search's positions are damaged");
  }
  return write(text);
}

}  // namespace

bool LacksProof(const Refutation& why) {
  const auto* dry = std::get_if<SearchRanDry>(&why.witness);
  return dry != nullptr && dry->positions.ok() && *dry->positions == nullptr;
}

absl::Status CheckCertifiable(const Refutation& why) {
  if (LacksProof(why)) return absl::DataLossError("the workers' verdict came without its proof");
  const auto* dry = std::get_if<SearchRanDry>(&why.witness);
  return dry != nullptr ? dry->positions.status() : absl::OkStatus();
}

absl::Status WriteCertificate(const Refutation& why, Writer write) {
  ICE_RETURN_IF_ERROR(CheckCertifiable(why));
  Refutation listed = why;
  const PositionList none;
  const PositionList* positions = &none;
  if (auto* dry = std::get_if<SearchRanDry>(&listed.witness)) {
    positions = dry->positions->get();
    dry->visited = positions->count();
  }
  const std::string steps = std::string(kFirstLine) + FormatRefutation(listed);
  const bool plain =
      steps.size() <= kMostPlainStepBytes && positions->bytes() <= kMostPlainPositionBytes;
  ICE_RETURN_IF_ERROR(plain ? write(steps) : WritePacked(steps, write));
  ICE_RETURN_IF_ERROR(positions->ForEachBlock([&](const PositionBlock& block) {
    return plain ? WriteUnpacked(block.frame, write) : write(block.frame);
  }));
  return plain ? write(kLastLine) : WritePacked(kLastLine, write);
}

absl::StatusOr<std::string> FormatCertificate(const Refutation& why) {
  std::string bytes;
  ICE_RETURN_IF_ERROR(WriteCertificate(why, [&](absl::string_view piece) {
    bytes.append(piece.data(), piece.size());
    return absl::OkStatus();
  }));
  return bytes;
}

}  // namespace ice
