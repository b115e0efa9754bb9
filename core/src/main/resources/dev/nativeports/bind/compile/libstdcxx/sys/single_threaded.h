/* glibc has this variable only from 2.32 on, and a JVM always has several threads. */
#ifndef _SYS_SINGLE_THREADED_H
#define _SYS_SINGLE_THREADED_H
static const char __libc_single_threaded = 0;
#endif
