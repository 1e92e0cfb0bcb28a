#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

namespace ice {

// Zeros that cost no time until they are touched: a large calloc takes its pages from the kernel
// on demand, where a vector would write them all.
template <typename T>
  requires std::is_trivial_v<T>
class ZeroedArray {
 public:
  explicit ZeroedArray(size_t size) : data_(static_cast<T*>(std::calloc(size, sizeof(T)))) {
    if (data_ == nullptr) throw std::bad_alloc();
  }

  T& operator[](size_t index) const { return data_.get()[index]; }

 private:
  struct Free {
    void operator()(T* data) const { std::free(static_cast<void*>(data)); }
  };

  std::unique_ptr<T, Free> data_;
};

}  // namespace ice
