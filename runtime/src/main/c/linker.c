/* The native methods of Linker, except those of the files that follow. */

enum { LAZY, EVERY_SYMBOL, GLOBAL, ONLY_IF_LOADED, DEEP, STRICTLY = 8 };

METHOD(jlong, dlopen)(JNIEnv *env, jclass type, jbyteArray library, jint mode, jbyteArray error) {
    char name[BUFFER];
    int deep = mode & DEEP, strict = mode & STRICTLY;
    mode &= ~(DEEP | STRICTLY);
    get(env, library, name);
    struct floatingMode arithmetic = floatingMode();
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
    int flags = mode == EVERY_SYMBOL || strict ? RTLD_NOW : RTLD_LAZY;
#ifdef RTLD_DEEPBIND
    if (deep) flags |= RTLD_DEEPBIND;
#endif
    struct handlers *handlers = mode == ONLY_IF_LOADED ? NULL : saveHandlers(env);
    void *handle = dlopen(name, flags | (mode == GLOBAL ? RTLD_GLOBAL : RTLD_LOCAL) | (mode == ONLY_IF_LOADED ? RTLD_NOLOAD : 0));
    if (!handle) put(env, error, dlerror());
    restoreHandlers(handlers);
#if defined(__linux__) && defined(__LP64__)
    /* A stricter attempt than the JVM's is followed by a lazy one. */
    if (mode != ONLY_IF_LOADED && (handle || (flags & RTLD_LAZY))) guardStacksAgain(env, handle ? NULL : name);
#endif
#endif
    setFloatingMode(arithmetic);
    return (jlong)(intptr_t)handle;
}

METHOD(void, close)(JNIEnv *env, jclass type, jlong handle) {
#ifdef _WIN32
    FreeLibrary((HMODULE)(intptr_t)handle);
#else
    dlclose((void *)(intptr_t)handle);
#endif
}

#ifdef __linux__
/* musl has no symbol versions. */
extern void *dlvsym(void *, const char *, const char *) __attribute__((weak));
#endif

/* The version may be NULL. */
static jlong lookUp(jlong handle, const char *name, const char *version) {
#ifdef _WIN32
    return (jlong)(intptr_t)GetProcAddress((HMODULE)(intptr_t)handle, name);
#else
#ifdef __linux__
    if (version && dlvsym) return (jlong)(intptr_t)dlvsym((void *)(intptr_t)handle, name, version);
#endif
    return (jlong)(intptr_t)dlsym((void *)(intptr_t)handle, name);
#endif
}

METHOD(jlong, dlsym)(JNIEnv *env, jclass type, jlong handle, jbyteArray symbol) {
    char name[BUFFER];
    return lookUp(handle, get(env, symbol, name), NULL);
}

METHOD(jlong, dlvsym)(JNIEnv *env, jclass type, jlong handle, jbyteArray symbol, jbyteArray version) {
    char name[BUFFER], wanted[BUFFER];
    return lookUp(handle, get(env, symbol, name), get(env, version, wanted));
}

/* Ends text at the first such character, and gives what follows, or NULL if there is none. */
static char *cut(char *text, char separator) {
    char *at = strchr(text, separator);
    if (at) *at++ = 0;
    return at;
}

/* Layout.java describes the lines. A JVM that has just started would take ten times as long over them. */
METHOD(jboolean, hasSymbols)(JNIEnv *env, jclass type, jlongArray handles, jbyteArray layout) {
    jsize libraries = JNI(env)->GetArrayLength(env, handles), length = JNI(env)->GetArrayLength(env, layout);
    char *text = (char *)calloc((size_t)length + 1, 1), *nextLine = text;
    jlong found = text != NULL, handle;
    if (text) JNI(env)->GetByteArrayRegion(env, layout, 0, length, (jbyte *)text);
    while (found && nextLine) {
        char *line = nextLine;
        nextLine = cut(line, '\n');
        char *value = strrchr(line, '='), *nextSymbol = value && strncmp(line, "late ", 5) != 0 ? cut(value, ' ') : NULL;
        while (found && nextSymbol) {
            char *symbol = nextSymbol;
            nextSymbol = cut(symbol, ' ');
            const char *version = cut(symbol, '@');
            found = 0;
            for (jsize i = 0; !found && i < libraries; i++) {
                JNI(env)->GetLongArrayRegion(env, handles, i, 1, &handle);
                found = lookUp(handle, symbol, version);
            }
        }
    }
    free(text);
    return found != 0;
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

/* A function that takes only two parts never sees the third. */
METHOD(jint, callForPart)(JNIEnv *env, jclass type, jlong function, jint index) {
    int parts[3] = {-1, -1, -1};
    ((void (*)(int *, int *, int *))(intptr_t)function)(parts, parts + 1, parts + 2);
    return parts[index];
}

METHOD(void, callWithBuffer)(JNIEnv *env, jclass type, jlong function, jint argument, jbyteArray result) {
    char text[256];
    text[0] = 0;
    ((int (*)(int, char *))(intptr_t)function)(argument, text);
    put(env, result, text);
}

METHOD(void, bytesAt)(JNIEnv *env, jclass type, jlong address, jbyteArray result) {
    put(env, result, (const char *)(intptr_t)address);
}

METHOD(void, callForBytes)(JNIEnv *env, jclass type, jlong function, jbyteArray result) {
    put(env, result, ((const char *(*)(void))(intptr_t)function)());
}
