#include "common/cluster/rpc/caller.h"

#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/cluster/net/endpoint.h"
#include "common/cluster/rpc/server.h"

namespace ice {
namespace {

constexpr const char* kUserHeader = "ice-user-bin";
constexpr const char* kHostHeader = "ice-host-bin";

// getpwuid() needs shared libraries, which the portable programs cannot load.
std::string OwnUserName() {
  for (const char* variable : {"LOGNAME", "USER"}) {
    if (const char* name = std::getenv(variable); name != nullptr && *name != '\0') return name;
  }
  std::string number = absl::StrCat(getuid());
  std::ifstream users("/etc/passwd");
  for (std::string line; std::getline(users, line);) {
    const std::vector<std::string> fields = absl::StrSplit(line, ':');
    if (fields.size() > 2 && fields[2] == number) return fields[0];
  }
  return number;
}

}  // namespace

const Caller& Caller::Self() {
  static const Caller self = {OwnUserName(), OwnHostName()};
  return self;
}

Caller Caller::Of(const grpc::ServerContext& context) {
  return {std::string(HeaderOf(context, kUserHeader, "?")),
          std::string(HeaderOf(context, kHostHeader, IpOfCaller(context)))};
}

void Caller::Introduce(grpc::ClientContext& context) const {
  context.AddMetadata(kUserHeader, user);
  context.AddMetadata(kHostHeader, host);
}

}  // namespace ice
