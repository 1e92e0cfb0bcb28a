#include "common/handover/packing.h"

namespace ice {

void Packer::Bytes(void* data, size_t size) {
  if (!unpacking_) {
    output_.append(static_cast<const char*>(data), size);
  } else if (size > input_.size()) {
    Fail();
  } else {
    input_.remove_prefix(input_.copy(static_cast<char*>(data), size));
  }
}

size_t Packer::Size(size_t size) {
  Bytes(&size, sizeof size);
  if (!unpacking_ || size <= input_.size()) return size;
  Fail();
  return 0;
}

void Packing<std::string>::Visit(Packer& packer, std::string& text) {
  text.resize(packer.Size(text.size()));
  packer.Bytes(text.data(), text.size());
}

void Packing<absl::Status>::Visit(Packer& packer, absl::Status& status) {
  absl::StatusCode code = status.code();
  std::string message(status.message());
  packer(code, message);
  status = absl::Status(code, message);
}

}  // namespace ice
