/*
 * musl does not know a library by its name once it was opened by its path, so that another which needs it would fail or get a
 * second copy. It learns the name when a search for it ends at the same file.
 */

#ifdef HOSTS_PLUGINS
static void teachName(const char *path) {
    const char *slash = strrchr(path, '/');
    size_t size;
    char folder[BUFFER], *file = slash ? mapFile(path, &size) : NULL;
    if (!file) return;
    const char *name = slash + 1;
    snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
    openTogether((const Elf64_Ehdr *)file, &name, 1, folder, RTLD_LAZY);
    munmap(file, size);
}
#endif

METHOD(void, teachFileName)(JNIEnv *env, jclass type, jbyteArray library) {
#ifdef HOSTS_PLUGINS
    char path[BUFFER];
    teachName(get(env, library, path));
#endif
}

METHOD(void, sonameOf)(JNIEnv *env, jclass type, jlong handle, jbyteArray name) {
#if defined(__linux__) && defined(__LP64__)
    struct link_map *map;
    if (dlinfo((void *)handle, RTLD_DI_LINKMAP, &map) == 0 && entry(map, DT_SONAME, 0)) {
        put(env, name, (const char *)entry(map, DT_STRTAB, 1) + entry(map, DT_SONAME, 0));
    }
#endif
}
