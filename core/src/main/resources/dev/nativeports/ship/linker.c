/* The native methods of nativeports.runtime.v2.Linker. Text crosses as bytes that end with a zero. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <jni.h>
#include <stdint.h>
#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#include <stdlib.h>
#endif
#ifdef __linux__
#include <link.h>
#include <sys/mman.h>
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
#define NAME(name) Java_nativeports_runtime_v2_Linker_##name
#define METHOD(type, name) EXPORT type JNICALL NAME(name)

enum { LAZY, EVERY_SYMBOL, GLOBAL, ONLY_IF_LOADED, DEEP };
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
    int deep = mode & DEEP;
    mode &= ~DEEP;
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
#ifdef RTLD_DEEPBIND
    if (deep) flags |= RTLD_DEEPBIND;
#endif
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

#ifdef __linux__
/* musl has no symbol versions. */
extern void *dlvsym(void *, const char *, const char *) __attribute__((weak));
#endif

METHOD(jlong, dlvsym)(JNIEnv *env, jclass type, jlong handle, jbyteArray symbol, jbyteArray version) {
#ifdef __linux__
    char name[BUFFER], wanted[BUFFER];
    if (dlvsym) return (jlong)(intptr_t)dlvsym((void *)(intptr_t)handle, get(env, symbol, name), get(env, version, wanted));
#endif
    return NAME(dlsym)(env, type, handle, symbol);
}

METHOD(void, setenv)(JNIEnv *env, jclass type, jbyteArray variable, jbyteArray text) {
    char name[BUFFER], value[BUFFER];
    get(env, variable, name);
    get(env, text, value);
#ifdef _WIN32
    /* The C library keeps a copy of the variables. */
    typedef int (*setter)(const wchar_t *, const wchar_t *);
    HMODULE runtime = GetModuleHandleW(L"ucrtbase.dll");
    setter set = runtime ? (setter)(intptr_t)GetProcAddress(runtime, "_wputenv_s") : NULL;
    wchar_t wideName[BUFFER], wideValue[BUFFER];
    MultiByteToWideChar(CP_UTF8, 0, name, -1, wideName, BUFFER);
    MultiByteToWideChar(CP_UTF8, 0, value, -1, wideValue, BUFFER);
    SetEnvironmentVariableW(wideName, wideValue);
    if (set) set(wideName, wideValue);
#else
    setenv(name, value, 1);
#endif
}

METHOD(void, definerName)(JNIEnv *env, jclass type, jbyteArray symbol, jbyteArray name) {
#ifdef __linux__
    char text[BUFFER];
    void *address = dlsym(RTLD_DEFAULT, get(env, symbol, text));
    Dl_info found;
    if (address && dladdr(address, &found)) put(env, name, found.dli_fname);
#endif
}

METHOD(jboolean, holds)(JNIEnv *env, jclass type, jlong handle, jlong address) {
#ifdef __linux__
    struct link_map *map;
    Dl_info library, found;
    return dlinfo((void *)(intptr_t)handle, RTLD_DI_LINKMAP, &map) == 0 && dladdr(map->l_ld, &library)
        && dladdr((void *)(intptr_t)address, &found) && library.dli_fbase == found.dli_fbase;
#else
    return 0;
#endif
}

#if defined(__linux__) && defined(__LP64__)
/* The value of a dynamic entry. Only glibc has added the library's address to those that are places. */
static Elf64_Addr entry(struct link_map *map, Elf64_Sxword tag, int place) {
    for (const Elf64_Dyn *each = map->l_ld; each->d_tag != DT_NULL; each++) {
        if (each->d_tag == tag) return each->d_un.d_ptr + (place && each->d_un.d_ptr < map->l_addr ? map->l_addr : 0);
    }
    return 0;
}

/* A slot for calls may not be bound yet. Any other is changed only if it holds the rival's address. */
static void rebindTable(jlong handle, jlong rival, struct link_map *map, int calls) {
    const Elf64_Rela *table = (const Elf64_Rela *)entry(map, calls ? DT_JMPREL : DT_RELA, 1);
    const Elf64_Sym *symbols = (const Elf64_Sym *)entry(map, DT_SYMTAB, 1);
    const char *names = (const char *)entry(map, DT_STRTAB, 1);
    Elf64_Addr count = entry(map, calls ? DT_PLTRELSZ : DT_RELASZ, 0) / sizeof *table, page = sysconf(_SC_PAGESIZE);
    for (const Elf64_Rela *each = table; each < table + count; each++) {
        const Elf64_Sym *symbol = symbols + ELF64_R_SYM(each->r_info);
        if (symbol == symbols || ELF64_ST_TYPE(symbol->st_info) == STT_TLS) continue;
        char *first = (char *)dlsym(RTLD_DEFAULT, names + symbol->st_name);
        if (!first || !NAME(holds)(NULL, NULL, rival, (jlong)first)) continue;
        char *own = (char *)dlsym((void *)handle, names + symbol->st_name), **slot = (char **)(map->l_addr + each->r_offset);
        if (own && (calls || *slot == first + each->r_addend)
            && mprotect((void *)((Elf64_Addr)slot & -page), page, PROT_READ | PROT_WRITE) == 0) {
            *slot = own + each->r_addend;
        }
    }
}
#endif

METHOD(void, rebind)(JNIEnv *env, jclass type, jlong handle, jlong rival) {
#if defined(__linux__) && defined(__LP64__)
    struct link_map *map;
    if (dlinfo((void *)handle, RTLD_DI_LINKMAP, &map) == 0) {
        rebindTable(handle, rival, map, 1);
        rebindTable(handle, rival, map, 0);
    }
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

METHOD(void, disown)(JNIEnv *env, jclass type, jclass pointer) {
    jfieldID field = JNI(env)->GetStaticFieldID(env, pointer, "deallocatorThread", "Ljava/lang/Thread;");
    jobject thread = field ? JNI(env)->GetStaticObjectField(env, pointer, field) : NULL;
    if (thread) {
        field = JNI(env)->GetFieldID(env, JNI(env)->GetObjectClass(env, thread), "inheritedAccessControlContext",
                                     "Ljava/security/AccessControlContext;");
        if (field) JNI(env)->SetObjectField(env, thread, field, NULL);
    }
    JNI(env)->ExceptionClear(env);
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

/* The first release's NativePorts may come first on a class path, and then checks a port with its own Linker. */
#define FIRST_RELEASE(type, name, parameters, arguments) \
    EXPORT type JNICALL Java_nativeports_runtime_Linker_##name parameters { return NAME(name) arguments; }
FIRST_RELEASE(jlong, dlopen, (JNIEnv *e, jclass c, jbyteArray a, jint b, jbyteArray d), (e, c, a, b, d))
FIRST_RELEASE(void, close, (JNIEnv *e, jclass c, jlong a), (e, c, a))
FIRST_RELEASE(jlong, dlsym, (JNIEnv *e, jclass c, jlong a, jbyteArray b), (e, c, a, b))
FIRST_RELEASE(void, fileName, (JNIEnv *e, jclass c, jlong a, jbyteArray b), (e, c, a, b))
FIRST_RELEASE(jint, callForInt, (JNIEnv *e, jclass c, jlong a), (e, c, a))
FIRST_RELEASE(jint, callForIntOut, (JNIEnv *e, jclass c, jlong a), (e, c, a))
FIRST_RELEASE(void, callForBytes, (JNIEnv *e, jclass c, jlong a, jbyteArray b), (e, c, a, b))
