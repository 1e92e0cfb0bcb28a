// Turns plain data into bytes and back, for two programs of one build on one machine. It stands in
// for Protobuf, which `ice` and `ipa3` do not link.
//
// It handles trivially copyable types, strings, statuses, vectors, optionals and variants, and any
// struct T that has a specialisation of Packing<T>.

#pragma once

#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace ice {

// Lists a type's members, once for both directions:
//
//   template <>
//   struct Packing<Address> {
//     static void Visit(Packer& packer, Address& value) { packer(value.host, value.port); }
//   };
template <typename T>
struct Packing;

// Appends values to a string, or overwrites them from one.
class Packer {
 public:
  Packer() = default;
  explicit Packer(absl::string_view input) : unpacking_(true), input_(input) {}

  template <typename... T>
  void operator()(T&... values) {
    (Visit(values), ...);
  }

  void Bytes(void* data, size_t size);

  // Passes the size of a container. An unpacked size is at most the number of bytes left.
  size_t Size(size_t size);

  bool unpacking() const { return unpacking_; }
  void Fail() { failed_ = true; }
  bool ConsumedExactly() const { return !failed_ && input_.empty(); }
  std::string TakeOutput() { return std::move(output_); }

 private:
  template <typename T>
  void Visit(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      Bytes(&value, sizeof value);
    } else {
      Packing<T>::Visit(*this, value);
    }
  }

  bool unpacking_ = false;
  bool failed_ = false;
  absl::string_view input_;
  std::string output_;
};

template <typename T>
std::string Pack(T value) {
  Packer packer;
  packer(value);
  return packer.TakeOutput();
}

template <typename T>
absl::StatusOr<T> Unpack(absl::string_view bytes) {
  T value;
  Packer packer(bytes);
  packer(value);
  if (!packer.ConsumedExactly()) return absl::InternalError("a garbled message from ice-remote");
  return value;
}

template <>
struct Packing<std::string> {
  static void Visit(Packer& packer, std::string& text);
};

template <>
struct Packing<absl::Status> {
  static void Visit(Packer& packer, absl::Status& status);
};

template <typename T>
struct Packing<std::vector<T>> {
  static void Visit(Packer& packer, std::vector<T>& values) {
    values.resize(packer.Size(values.size()));
    for (T& value : values) packer(value);
  }
};

template <typename T>
struct Packing<std::optional<T>> {
  static void Visit(Packer& packer, std::optional<T>& value) {
    bool present = value.has_value();
    packer(present);
    if (present) packer(value ? *value : value.emplace());
  }
};

template <typename... T>
struct Packing<std::variant<T...>> {
  static void Visit(Packer& packer, std::variant<T...>& value) {
    size_t index = value.index();
    packer(index);
    if (index >= sizeof...(T)) packer.Fail();
    if (packer.unpacking()) {
      size_t next = 0;
      ((next++ == index ? void(value.template emplace<T>()) : void()), ...);
    }
    std::visit([&packer](auto& alternative) { packer(alternative); }, value);
  }
};

}  // namespace ice
