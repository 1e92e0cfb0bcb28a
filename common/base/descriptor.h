#pragma once

#include <unistd.h>

#include <utility>

namespace ice {

// Owns a file descriptor and closes it. Holds -1 when open() has failed, or after a move.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { Close(); }

  int get() const { return number_; }
  bool is_open() const { return number_ >= 0; }

  // False, with errno set, if earlier writes turn out to have failed. NFS reports a full disk here.
  bool Close() { return !is_open() || close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

}  // namespace ice
