/* libstdc++ asks glibc's version what its headers declare, but zig's are always the newest. */
#include_next <bits/os_defines.h>

#undef _GLIBCXX_NO_OBSOLETE_ISINF_ISNAN_DYNAMIC
#define _GLIBCXX_NO_OBSOLETE_ISINF_ISNAN_DYNAMIC 1

/* A JVM always has threads, so nothing need ask whether libpthread is loaded. */
#undef _GLIBCXX_GTHREAD_USE_WEAK
#define _GLIBCXX_GTHREAD_USE_WEAK 0
