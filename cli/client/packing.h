// Turns plain data into bytes and back, for two programs of one build on one machine. It stands in
// for Protobuf, which `ice` and `ipa3` do not link.
//
// A struct without constructors is packed member by member, so a new member needs nothing here. Any
// other class needs an overload of Visit(), unless it is trivially copyable.

#pragma once

#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "common/board/board.h"
#include "common/solver/verdict.h"

namespace ice {

// Appends values to a string, or overwrites them from one.
class Packer {
 public:
  Packer() = default;
  explicit Packer(absl::string_view input) : unpacking_(true), input_(input) {}

  template <typename... T>
  void operator()(T&... values) {
    (Visit(values), ...);
  }

  bool ConsumedExactly() const { return !failed_ && input_.empty(); }
  std::string TakeOutput() { return std::move(output_); }

 private:
  void Bytes(void* data, size_t size);

  // Passes the size of a container. An unpacked size is at most the number of bytes left.
  size_t Size(size_t size);

  void Visit(std::string& text);
  void Visit(absl::Status& status);
  void Visit(Board& board);
  void Visit(GaveUp& gave_up) { (*this)(gave_up.reason, gave_up.why); }

  // Its positions travel as events.
  void Visit(SearchRanDry& dry) { (*this)(dry.time, dry.visited, dry.chain, dry.tables); }

  template <typename T>
  void Visit(std::vector<T>& values) {
    values.resize(Size(values.size()));
    if constexpr (std::has_unique_object_representations_v<T>) {
      if (!values.empty()) Bytes(values.data(), values.size() * sizeof(T));
    } else {
      for (T& value : values) Visit(value);
    }
  }

  template <typename T>
  void Visit(std::optional<T>& value) {
    bool present = value.has_value();
    Visit(present);
    if (present) Visit(value ? *value : value.emplace());
  }

  template <typename... T>
  void Visit(std::variant<T...>& value) {
    size_t index = value.index();
    Visit(index);
    failed_ |= index >= sizeof...(T);
    if (unpacking_) {
      size_t next = 0;
      ((next++ == index ? void(value.template emplace<T>()) : void()), ...);
    }
    std::visit(*this, value);
  }

  template <typename T>
  void Visit(T& value) {
    if constexpr (std::is_aggregate_v<T> && !std::has_unique_object_representations_v<T>) {
      VisitMembers(value);
    } else {
      static_assert(std::is_trivially_copyable_v<T>, "this type needs an overload of Visit()");
      Bytes(&value, sizeof value);
    }
  }

  // A struct has as many members as the longest list of initialisers that it takes.
  template <typename T>
  void VisitMembers(T& value) {
    if constexpr (requires { T{{}, {}, {}, {}, {}, {}, {}, {}, {}, {}}; }) {
      auto& [a, b, c, d, e, f, g, h, i, j] = value;
      (*this)(a, b, c, d, e, f, g, h, i, j);
    } else if constexpr (requires { T{{}, {}, {}, {}, {}, {}, {}, {}, {}}; }) {
      auto& [a, b, c, d, e, f, g, h, i] = value;
      (*this)(a, b, c, d, e, f, g, h, i);
    } else if constexpr (requires { T{{}, {}, {}, {}, {}, {}, {}, {}}; }) {
      auto& [a, b, c, d, e, f, g, h] = value;
      (*this)(a, b, c, d, e, f, g, h);
    } else if constexpr (requires { T{{}, {}, {}, {}, {}, {}, {}}; }) {
      auto& [a, b, c, d, e, f, g] = value;
      (*this)(a, b, c, d, e, f, g);
    } else if constexpr (requires { T{{}, {}, {}, {}, {}, {}}; }) {
      auto& [a, b, c, d, e, f] = value;
      (*this)(a, b, c, d, e, f);
    } else if constexpr (requires { T{{}, {}, {}, {}, {}}; }) {
      auto& [a, b, c, d, e] = value;
      (*this)(a, b, c, d, e);
    } else if constexpr (requires { T{{}, {}, {}, {}}; }) {
      auto& [a, b, c, d] = value;
      (*this)(a, b, c, d);
    } else if constexpr (requires { T{{}, {}, {}}; }) {
      auto& [a, b, c] = value;
      (*this)(a, b, c);
    } else if constexpr (requires { T{{}, {}}; }) {
      auto& [a, b] = value;
      (*this)(a, b);
    } else if constexpr (!std::is_empty_v<T>) {
      auto& [a] = value;
      Visit(a);
    }
  }

  bool unpacking_ = false;
  bool failed_ = false;
  absl::string_view input_;
  std::string output_;
};

template <typename T>
std::string Pack(const T& value) {
  Packer packer;
  packer(const_cast<T&>(value));  // Packing changes nothing.
  return packer.TakeOutput();
}

template <typename T>
absl::StatusOr<T> Unpack(absl::string_view bytes) {
  T value;
  Packer packer(bytes);
  packer(value);
  if (!packer.ConsumedExactly()) return absl::InternalError("ice-remote is from another build");
  return value;
}

}  // namespace ice
