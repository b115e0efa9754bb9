/* What the files of the linker library share. They are compiled as one. Text crosses as bytes that end with a zero. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
/* The checked functions are glibc's alone. */
#undef _FORTIFY_SOURCE
#include <float.h>
#include <jni.h>
#include <locale.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#endif
#ifdef __linux__
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <setjmp.h>
#include <spawn.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

/* Some toolchains have only a C++ driver, so this file is both languages. */
#ifdef __cplusplus
#define JNI(env) (env)->functions
#define EXPORT extern "C" JNIEXPORT
#else
#define JNI(env) (*(env))
#define EXPORT JNIEXPORT
#endif
#define NAME(name) Java_nativeports_runtime_internal_Linker_##name
#define METHOD(type, name) EXPORT type JNICALL NAME(name)
#define CALLS(type, owner, name) EXPORT type JNICALL Java_nativeports_runtime_internal_calls_##owner##_##name

enum { BUFFER = 8192 };

static void put(JNIEnv *env, jbyteArray to, const char *text) {
    jsize room = JNI(env)->GetArrayLength(env, to) - 1, length = 0;
    while (text && length < room && text[length]) length++;
    if (length) JNI(env)->SetByteArrayRegion(env, to, 0, length, (const jbyte *)text);
}

static const char *get(JNIEnv *env, jbyteArray from, char *text) {
    jsize length = JNI(env)->GetArrayLength(env, from);
    JNI(env)->GetByteArrayRegion(env, from, 0, length < BUFFER ? length : BUFFER, (jbyte *)text);
    text[BUFFER - 1] = 0;
    return text;
}

#ifdef _WIN32
static void putWide(JNIEnv *env, jbyteArray to, const wchar_t *wide) {
    char text[BUFFER];
    if (WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, BUFFER, NULL, NULL)) put(env, to, text);
}
#endif
