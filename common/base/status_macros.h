#pragma once

#include <utility>

#include "absl/status/status.h"

// Returns from the enclosing function when `expression`, an absl::Status, is an error.
#define ICE_RETURN_IF_ERROR(expression)                                           \
  do {                                                                            \
    if (absl::Status ice_error = (expression); !ice_error.ok()) return ice_error; \
  } while (false)

// Assigns the value of `expression`, an absl::StatusOr, to `target`, or returns its error.
#define ICE_ASSIGN_OR_RETURN(target, expression) \
  ICE_ASSIGN_OR_RETURN_AS(ICE_CONCAT(ice_result_, __LINE__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define ICE_ASSIGN_OR_RETURN_AS(result, target, expression) \
  auto result = (expression);                               \
  if (!result.ok()) return std::move(result).status();      \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define ICE_CONCAT(a, b) ICE_CONCAT_EXPANDED(a, b)
#define ICE_CONCAT_EXPANDED(a, b) a##b
