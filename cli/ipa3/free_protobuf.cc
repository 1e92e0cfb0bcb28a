// Protobuf allocates a little as the program starts, and `ipa3` must leave nothing for valgrind.

#include "google/protobuf/message_lite.h"

namespace {

[[gnu::destructor]] void FreeProtobuf() { google::protobuf::ShutdownProtobufLibrary(); }

}  // namespace
