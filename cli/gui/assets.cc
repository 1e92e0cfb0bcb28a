#include "cli/gui/assets.h"

#include <array>

namespace ice {
namespace {

struct Asset {
  absl::string_view name;
  absl::string_view content;
};

constexpr auto kAssets = std::to_array<Asset>({
#include "assets.inc"
});

}  // namespace

std::optional<absl::string_view> FindAsset(absl::string_view name) {
  for (const Asset& asset : kAssets) {
    if (asset.name == name) return asset.content;
  }
  return std::nullopt;
}

}  // namespace ice
