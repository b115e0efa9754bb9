/* The native methods of nativeports.runtime.Linker. Text crosses as bytes that end with a zero. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <jni.h>
#include <stdint.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif
#ifdef __linux__
#include <link.h>
#endif

/* Some toolchains have only a C++ driver, so this file is both languages. */
#ifdef __cplusplus
#define JNI(env) (env)->functions
#define METHOD(type, name) extern "C" JNIEXPORT type JNICALL Java_nativeports_runtime_Linker_##name
#else
#define JNI(env) (*(env))
#define METHOD(type, name) JNIEXPORT type JNICALL Java_nativeports_runtime_Linker_##name
#endif

enum { LAZY, EVERY_SYMBOL, GLOBAL, ONLY_IF_LOADED };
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

METHOD(jlong, dlopen)(JNIEnv *env, jclass type, jbyteArray library, jint mode, jbyteArray error) {
    char name[BUFFER];
    get(env, library, name);
#ifdef _WIN32
    wchar_t wide[BUFFER];
    HMODULE handle = NULL;
    MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, BUFFER);
    if (mode == ONLY_IF_LOADED) {
        GetModuleHandleExW(0, wide, &handle);
    } else {
        DWORD before, code;
        /* Without this a bad file opens a dialog box. */
        SetThreadErrorMode(SEM_FAILCRITICALERRORS, &before);
        handle = LoadLibraryExW(wide, NULL, name[1] == ':' || name[1] == '\\' ? LOAD_WITH_ALTERED_SEARCH_PATH : 0);
        code = GetLastError();
        SetThreadErrorMode(before, NULL);
        if (!handle && FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, code, 0, wide, BUFFER, NULL))
            putWide(env, error, wide);
    }
#else
    int flags = mode == EVERY_SYMBOL ? RTLD_NOW : RTLD_LAZY;
    void *handle = dlopen(name, flags | (mode == GLOBAL ? RTLD_GLOBAL : RTLD_LOCAL) | (mode == ONLY_IF_LOADED ? RTLD_NOLOAD : 0));
    if (!handle) put(env, error, dlerror());
#endif
    return (jlong)(intptr_t)handle;
}

METHOD(void, close)(JNIEnv *env, jclass type, jlong handle) {
#ifdef _WIN32
    FreeLibrary((HMODULE)(intptr_t)handle);
#else
    dlclose((void *)(intptr_t)handle);
#endif
}

METHOD(jlong, dlsym)(JNIEnv *env, jclass type, jlong handle, jbyteArray symbol) {
    char name[BUFFER];
#ifdef _WIN32
    return (jlong)(intptr_t)GetProcAddress((HMODULE)(intptr_t)handle, get(env, symbol, name));
#else
    return (jlong)(intptr_t)dlsym((void *)(intptr_t)handle, get(env, symbol, name));
#endif
}

METHOD(void, fileName)(JNIEnv *env, jclass type, jlong handle, jbyteArray name) {
#if defined(_WIN32)
    wchar_t wide[BUFFER];
    if (GetModuleFileNameW((HMODULE)(intptr_t)handle, wide, BUFFER)) putWide(env, name, wide);
#elif defined(__linux__)
    struct link_map *map;
    if (dlinfo((void *)(intptr_t)handle, RTLD_DI_LINKMAP, &map) == 0) put(env, name, map->l_name);
#endif
}

METHOD(jint, callForInt)(JNIEnv *env, jclass type, jlong function) {
    return ((int (*)(void))(intptr_t)function)();
}

METHOD(jint, callForIntOut)(JNIEnv *env, jclass type, jlong function) {
    int result = 0;
    ((int (*)(int *))(intptr_t)function)(&result);
    return result;
}

METHOD(void, callForBytes)(JNIEnv *env, jclass type, jlong function, jbyteArray result) {
    put(env, result, ((const char *(*)(void))(intptr_t)function)());
}
