#pragma once

// Inlines everything that a hot function calls. With a sanitizer's checks in it, so large a
// function takes minutes to compile.
#ifdef ICE_SANITIZED
#define ICE_FLATTEN
#else
#define ICE_FLATTEN [[gnu::flatten]]
#endif
