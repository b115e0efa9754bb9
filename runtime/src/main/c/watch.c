/* Puts the watchers of plugins.c, faults.c, authorities.c and jumps.c into a loaded library's slots for the C library's functions. */

#ifdef HOSTS_PLUGINS
/* Gives a slot back the protection that the linker gave it once it had filled it. */
static void protectAgain(struct link_map *map, char **slot) {
    Dl_info library;
    if (!dladdr(map->l_ld, &library)) return;
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)library.dli_fbase;
    Elf64_Addr page = sysconf(_SC_PAGESIZE), at = (Elf64_Addr)slot;
    if (header->e_phoff + header->e_phnum * sizeof(Elf64_Phdr) > page) return;
    const Elf64_Phdr *segments = (const Elf64_Phdr *)((const char *)header + header->e_phoff);
    for (const Elf64_Phdr *each = segments; each < segments + header->e_phnum; each++) {
        Elf64_Addr start = map->l_addr + each->p_vaddr;
        if (each->p_type == PT_GNU_RELRO && at >= start && at < ((start + each->p_memsz) & -page)) mprotect((void *)(at & -page), page, PROT_READ);
    }
}

static char *libraryWatcherOf(const char *name) {
    return strcmp(name, "dlopen") == 0 ? (char *)watchedOpen
        : strcmp(name, "fopen") == 0 || strcmp(name, "fopen64") == 0 ? (char *)watchedFopen
        : isJump(name) ? (char *)watchedJump
        : strcmp(name, "sigaction") == 0 ? (char *)watchedSigaction
        : strcmp(name, "signal") == 0 ? (char *)watchedSignal
        : strcmp(name, "__sysv_signal") == 0 ? (char *)watchedSysvSignal : NULL;
}

/* Says whether the table has a slot for a function that is watched. */
static int watchTable(struct link_map *map, int calls, char *(*watcherOf)(const char *)) {
    const Elf64_Rela *table = (const Elf64_Rela *)entry(map, calls ? DT_JMPREL : DT_RELA, 1);
    const Elf64_Sym *symbols = (const Elf64_Sym *)entry(map, DT_SYMTAB, 1);
    const char *names = (const char *)entry(map, DT_STRTAB, 1);
    Elf64_Addr count = entry(map, calls ? DT_PLTRELSZ : DT_RELASZ, 0) / sizeof *table;
    int found = 0;
    /* The relative entries come first, and have no symbol. */
    for (const Elf64_Rela *each = table + (calls ? 0 : entry(map, DT_RELACOUNT, 0)); each < table + count; each++) {
        const Elf64_Sym *symbol = symbols + ELF64_R_SYM(each->r_info);
        char **slot = (char **)(map->l_addr + each->r_offset);
        char *watcher = symbol->st_shndx == SHN_UNDEF ? watcherOf(names + symbol->st_name) : NULL;
        if (watcher && (calls || *slot == (char *)dlsym(RTLD_DEFAULT, names + symbol->st_name))) {
            setSlot(slot, watcher);
            protectAgain(map, slot);
            found = 1;
        }
    }
    return found;
}

/* Says whether the library calls a function that is watched. */
static int watchLibrary(jlong library, char *(*watcherOf)(const char *)) {
    static int pinned;
    struct link_map *map;
    Dl_info self;
    if (dlinfo((void *)library, RTLD_DI_LINKMAP, &map) != 0 || watchTable(map, 1, watcherOf) + watchTable(map, 0, watcherOf) == 0) return 0;
    /* The watchers must outlive this library's class loader. */
    if (!pinned && dladdr((void *)beforeOpen, &self)) pinned = dlopen(self.dli_fname, RTLD_LAZY) != NULL;
    return 1;
}
#endif

METHOD(void, watchCalls)(JNIEnv *env, jclass type, jlong library, jlongArray hosts, jbyteArray lists) {
#ifdef HOSTS_PLUGINS
    noteFaultHandlers(env);
    if (!*authorityLists) get(env, lists, authorityLists);
    if (watchLibrary(library, libraryWatcherOf)) addHosts(env, library, hosts);
#endif
}
