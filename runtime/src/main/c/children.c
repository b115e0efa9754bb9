/*
 * Keeps the variables that ports set for their libraries out of the processes that Java starts. Unless a program gives one an
 * environment of its own, the JDK passes this process's on, so the calls of its libjava are watched.
 */

#ifdef HOSTS_PLUGINS
/* The entries of environ that were made here. One that the program sets again is its own. Entries are only ever added. */
static struct hidden { const char *entry; struct hidden *next; } *hiddenEntries;

static size_t lengthOf(char *const *entries) {
    size_t length = 0;
    while (entries && entries[length]) length++;
    return length;
}

/* It may run between vfork and exec, where nothing may be allocated. */
static char **withoutHidden(char *const *entries, char **copy, size_t length) {
    char **next = copy;
    for (size_t i = 0; i < length && entries[i]; i++) {
        const struct hidden *each = __atomic_load_n(&hiddenEntries, __ATOMIC_ACQUIRE);
        while (each && each->entry != entries[i]) each = each->next;
        if (!each) *next++ = entries[i];
    }
    *next = NULL;
    return copy;
}

static int watchedSpawn(pid_t *child, const char *path, const posix_spawn_file_actions_t *actions, const posix_spawnattr_t *attributes,
        char *const *arguments, char *const *entries) {
    size_t length = lengthOf(entries);
    char **copy = (char **)__builtin_alloca((length + 1) * sizeof *copy);
    return posix_spawn(child, path, actions, attributes, arguments, withoutHidden(entries, copy, length));
}

static int watchedExec(const char *file, char *const *arguments) {
    char **entries = environ;
    size_t length = lengthOf(entries);
    char **copy = (char **)__builtin_alloca((length + 1) * sizeof *copy);
    return execvpe(file, arguments, withoutHidden(entries, copy, length));
}

static char *spawnWatcherOf(const char *name) {
    return strcmp(name, "posix_spawn") == 0 ? (char *)watchedSpawn : strcmp(name, "execvp") == 0 ? (char *)watchedExec : NULL;
}

static void hideFromChildren(const char *name) {
    const char *value = getenv(name);
    struct hidden *added = value ? (struct hidden *)malloc(sizeof *added) : NULL;
    if (!added) return;
    added->entry = value - strlen(name) - 1;
    added->next = hiddenEntries;
    __atomic_store_n(&hiddenEntries, added, __ATOMIC_RELEASE);
    void *java = added->next ? NULL : dlopen("libjava.so", RTLD_LAZY | RTLD_NOLOAD);
    if (java) watchLibrary((jlong)java, spawnWatcherOf);
}
#endif

METHOD(void, hideVariable)(JNIEnv *env, jclass type, jbyteArray variable) {
#ifdef HOSTS_PLUGINS
    char name[BUFFER];
    hideFromChildren(get(env, variable, name));
#endif
}
