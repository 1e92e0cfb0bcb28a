// Linked into the portable programs only. A static program must not load the name-service plug-ins
// that the machine's nsswitch.conf lists, because they were built for another C library. The two
// that are named here have been built in since glibc 2.34.

#include <nss.h>

namespace {

[[gnu::constructor]] void UseBuiltInResolvers() { __nss_configure_lookup("hosts", "files dns"); }

}  // namespace
