#include "common/cluster/settings/address.h"

#include <arpa/inet.h>

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/base/status_macros.h"

namespace ice {
namespace {

constexpr int kLastPort = 65535;
constexpr size_t kLongestHost = 253;

absl::Status BadAddress(absl::string_view text, absl::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat(
      "\"", absl::CHexEscape(text.substr(0, kLongestHost)), "\" is not HOST:PORT: ", cause));
}

bool IsDecimal(absl::string_view text) {
  return !text.empty() && std::ranges::all_of(text, absl::ascii_isdigit);
}

bool IsPlainName(absl::string_view text) {
  return !text.empty() && text.size() <= kLongestHost && std::ranges::all_of(text, [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("-._", c);
  });
}

// It may end in the name of an interface: "fe80::1%eth0".
bool IsIpv6Number(absl::string_view text) {
  const size_t percent = text.find('%');
  in6_addr number = {};
  return inet_pton(AF_INET6, std::string(text.substr(0, percent)).c_str(), &number) == 1 &&
         (percent == absl::string_view::npos || IsPlainName(text.substr(percent + 1)));
}

// Leaves the host empty when the text names none.
absl::StatusOr<Address> SplitAddress(absl::string_view text, int default_port, int first_port) {
  absl::string_view host = text;
  std::optional<absl::string_view> port;
  const size_t colon = text.rfind(':');
  if (absl::StrContains(text, "]:") || std::ranges::count(text, ':') == 1) {
    host = text.substr(0, colon);
    port = text.substr(colon + 1);
  } else if (IsDecimal(text)) {
    host = "";
    port = text;
  }
  if (absl::StartsWith(host, "[") && absl::EndsWith(host, "]")) {
    host = host.substr(1, host.size() - 2);
  }
  if (absl::StrContains(text, "://")) return BadAddress(text, "leave out the part up to \"://\"");
  if (!host.empty() && !IsPlainName(host) && !IsIpv6Number(host))
    return BadAddress(text, "that is no host name");

  Address address = {.host = std::string(host), .port = default_port};
  if (port && (!IsDecimal(*port) || !absl::SimpleAtoi(*port, &address.port) ||
               address.port < first_port || address.port > kLastPort)) {
    return BadAddress(text, absl::StrCat("a port is from ", first_port, " to ", kLastPort));
  }
  return address;
}

}  // namespace

std::string Address::ToString() const {
  return absl::StrContains(host, ':') ? absl::StrCat("[", host, "]:", port)
                                      : absl::StrCat(host, ":", port);
}

absl::StatusOr<Address> ParseAddress(absl::string_view text, int default_port) {
  ICE_ASSIGN_OR_RETURN(Address address, SplitAddress(text, default_port, /*first_port=*/1));
  if (address.host.empty()) return BadAddress(text, "the host is missing");
  return address;
}

absl::StatusOr<std::vector<Address>> ParseAddresses(absl::string_view text, int default_port) {
  std::vector<Address> addresses;
  for (const absl::string_view word :
       absl::StrSplit(text, absl::ByAnyChar(",; \t\r\n"), absl::SkipEmpty())) {
    ICE_ASSIGN_OR_RETURN(Address address, ParseAddress(word, default_port));
    addresses.push_back(std::move(address));
  }
  return addresses;
}

absl::StatusOr<Address> ParseListenAddress(absl::string_view text, int default_port) {
  ICE_ASSIGN_OR_RETURN(Address address, SplitAddress(text, default_port, /*first_port=*/0));
  if (address.host.empty()) address.host = "::";
  return address;
}

}  // namespace ice
