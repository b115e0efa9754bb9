/* The native methods of Linker that read and change how an ELF library is linked. */

#if defined(__linux__) && defined(__LP64__)
/* The value of a dynamic entry. Only glibc has added the library's address to those that are places. */
static Elf64_Addr entry(struct link_map *map, Elf64_Sxword tag, int place) {
    for (const Elf64_Dyn *each = map->l_ld; each->d_tag != DT_NULL; each++) {
        if (each->d_tag == tag) return each->d_un.d_ptr + (place && each->d_un.d_ptr < map->l_addr ? map->l_addr : 0);
    }
    return 0;
}

/* A block must go back to the allocator that gave it, and the process has only one. */
static int allocates(const char *name) {
    static const char *const names[] = {"malloc", "calloc", "realloc", "reallocarray", "free", "cfree", "memalign",
        "posix_memalign", "aligned_alloc", "valloc", "pvalloc", "malloc_usable_size"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(name, names[i]) == 0) return 1;
    }
    return 0;
}

static void setSlot(char **slot, char *value) {
    Elf64_Addr page = sysconf(_SC_PAGESIZE);
    if (mprotect((void *)((Elf64_Addr)slot & -page), page, PROT_READ | PROT_WRITE) == 0) *slot = value;
}

/* Adds a word and its end to text of BUFFER bytes, unless that has them or is full. */
static void append(char *text, const char *word, char end) {
    size_t used = strlen(text), length = strlen(word);
    for (const char *at = text; *at; at = strchr(at, end) + 1) {
        if (strncmp(at, word, length) == 0 && at[length] == end) return;
    }
    if (used + length + 2 <= BUFFER) {
        memcpy(text + used, word, length);
        text[used + length + 1] = 0;
        text[used + length] = end;
    }
}

/* A slot for calls may not be bound yet. Any other is changed only if it holds the rival's address. */
static void rebindTable(jlong handle, jlong rival, struct link_map *map, int calls) {
    const Elf64_Rela *table = (const Elf64_Rela *)entry(map, calls ? DT_JMPREL : DT_RELA, 1);
    const Elf64_Sym *symbols = (const Elf64_Sym *)entry(map, DT_SYMTAB, 1);
    const char *names = (const char *)entry(map, DT_STRTAB, 1);
    Elf64_Addr count = entry(map, calls ? DT_PLTRELSZ : DT_RELASZ, 0) / sizeof *table;
    for (const Elf64_Rela *each = table; each < table + count; each++) {
        const Elf64_Sym *symbol = symbols + ELF64_R_SYM(each->r_info);
        if (symbol == symbols || ELF64_ST_TYPE(symbol->st_info) == STT_TLS || allocates(names + symbol->st_name)) continue;
        char *first = (char *)dlsym(RTLD_DEFAULT, names + symbol->st_name);
        if (!first || !NAME(holds)(NULL, NULL, rival, (jlong)first)) continue;
        char *own = (char *)dlsym((void *)handle, names + symbol->st_name), **slot = (char **)(map->l_addr + each->r_offset);
        if (own && own != first && (calls || *slot == first + each->r_addend)) setSlot(slot, own + each->r_addend);
    }
}

/*
 * A private C++ library that starts while the process's takes its calls never builds its own streams and locale.
 * It and its users must then stay with the process's, as they would in a C++ program.
 */
static int startedAsRival(jlong handle, jlong rival) {
    static const char *const streams[] = {"_ZSt4cout", "_ZNSt3__14coutE"};
    for (size_t i = 0; i < sizeof streams / sizeof *streams; i++) {
        void **own = (void **)dlsym((void *)handle, streams[i]), *theirs = dlsym((void *)rival, streams[i]);
        if (own && !*own && theirs && NAME(holds)(NULL, NULL, rival, (jlong)theirs)) return 1;
    }
    return 0;
}

/* NULL unless it is an ELF file of 64 bits that has all its section headers. */
static const Elf64_Shdr *sectionsOf(const char *file, size_t size) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)file;
    return size < sizeof *header || memcmp(file, ELFMAG "\2", SELFMAG + 1) != 0 || header->e_shoff > size
        || header->e_shnum > (size - header->e_shoff) / sizeof(Elf64_Shdr) ? NULL : (const Elf64_Shdr *)(file + header->e_shoff);
}

/* The strings of a table, or NULL unless the file has all of both. */
static const char *namesOf(const char *file, size_t size, const Elf64_Shdr *table) {
    if (table->sh_link >= ((const Elf64_Ehdr *)file)->e_shnum) return NULL;
    const Elf64_Shdr *names = sectionsOf(file, size) + table->sh_link;
    return table->sh_offset + table->sh_size > size || names->sh_offset + names->sh_size > size ? NULL : file + names->sh_offset;
}

/* Names that start with an underscore are the implementation's, or C++'s, whose copies are meant to be merged. */
static void findNamesakes(const char *file, size_t size, char *found) {
    const Elf64_Shdr *sections = sectionsOf(file, size);
    for (const Elf64_Shdr *table = sections; sections && table < sections + ((const Elf64_Ehdr *)file)->e_shnum; table++) {
        if (table->sh_type != SHT_DYNSYM || !namesOf(file, size, table)) continue;
        const Elf64_Shdr *names = sections + table->sh_link;
        const Elf64_Sym *symbols = (const Elf64_Sym *)(file + table->sh_offset);
        for (const Elf64_Sym *each = symbols; each < symbols + table->sh_size / sizeof *each; each++) {
            const char *name = file + names->sh_offset + each->st_name;
            if (each->st_shndx == SHN_UNDEF || each->st_shndx == SHN_ABS || each->st_name >= names->sh_size || *name == '_'
                || ELF64_ST_TYPE(each->st_info) == STT_TLS) continue;
            void *first = *name ? dlsym(RTLD_DEFAULT, name) : NULL;
            Dl_info definer;
            if (first && allocates(name)) append(found, "", '\n');
            else if (first && dladdr(first, &definer)) append(found, definer.dli_fname, '\n');
        }
    }
}

/* A reference may ask for an old version of a symbol, which dlsym does not find. */
static int resolves(jlong handle, struct link_map *map, size_t symbol, const char *name) {
    const Elf64_Half *versions = (const Elf64_Half *)entry(map, DT_VERSYM, 1);
    const char *names = (const char *)entry(map, DT_STRTAB, 1), *at = (const char *)entry(map, DT_VERNEED, 1);
    for (Elf64_Addr left = entry(map, DT_VERNEEDNUM, 0); versions && dlvsym && left > 0; left--) {
        const Elf64_Verneed *library = (const Elf64_Verneed *)at;
        const Elf64_Vernaux *version = (const Elf64_Vernaux *)(at + library->vn_aux);
        for (int i = 0; i < library->vn_cnt; i++, version = (const Elf64_Vernaux *)((const char *)version + version->vna_next)) {
            if (version->vna_other == versions[symbol] && dlvsym((void *)handle, name, names + version->vna_name)) return 1;
        }
        at += library->vn_next;
    }
    return dlsym(RTLD_DEFAULT, name) || dlsym((void *)handle, name);
}

static JavaVM *trapped;
static char unresolved[BUFFER] = "the library called a function that neither it nor anything it is linked to defines, one of: ";

/* As with a callback that throws, C gets zero, and the call from Java throws when it returns. */
static long trap(void) {
    JNIEnv *env;
    if (JNI(trapped)->GetEnv(trapped, (void **)&env, JNI_VERSION_1_6) != JNI_OK) {
        if (write(STDERR_FILENO, unresolved, strlen(unresolved)) > 0 && write(STDERR_FILENO, "\n", 1)) return 0;
    } else if (!JNI(env)->ExceptionCheck(env)) {
        hooks.thrown = 1;
        JNI(env)->ThrowNew(env, JNI(env)->FindClass(env, "java/lang/UnsatisfiedLinkError"), unresolved);
    }
    return 0;
}
#endif

METHOD(void, namesakeFiles)(JNIEnv *env, jclass type, jbyteArray library, jbyteArray names) {
#if defined(__linux__) && defined(__LP64__)
    char name[BUFFER], found[BUFFER];
    size_t size;
    char *file = mapFile(get(env, library, name), &size);
    if (file) {
        *found = 0;
        findNamesakes(file, size, found);
        munmap(file, size);
        put(env, names, found);
    }
#endif
}

METHOD(void, trapUnresolved)(JNIEnv *env, jclass type, jlong handle) {
#if defined(__linux__) && defined(__LP64__)
    struct link_map *map;
    Dl_info self;
    if (dlinfo((void *)handle, RTLD_DI_LINKMAP, &map) != 0) return;
    const Elf64_Rela *table = (const Elf64_Rela *)entry(map, DT_JMPREL, 1);
    const Elf64_Sym *symbols = (const Elf64_Sym *)entry(map, DT_SYMTAB, 1);
    for (const Elf64_Rela *each = table; each < table + entry(map, DT_PLTRELSZ, 0) / sizeof *table; each++) {
        const Elf64_Sym *symbol = symbols + ELF64_R_SYM(each->r_info);
        const char *name = (const char *)entry(map, DT_STRTAB, 1) + symbol->st_name;
        if (symbol == symbols || symbol->st_shndx != SHN_UNDEF || ELF64_ST_BIND(symbol->st_info) == STB_WEAK
            || resolves(handle, map, symbol - symbols, name)) continue;
        /* The trap must outlive this library's class loader. */
        if (!trapped && dladdr((void *)trap, &self) && dlopen(self.dli_fname, RTLD_LAZY)) JNI(env)->GetJavaVM(env, &trapped);
        append(unresolved, name, ' ');
        setSlot((char **)(map->l_addr + each->r_offset), (char *)trap);
    }
#endif
}

METHOD(void, rebind)(JNIEnv *env, jclass type, jlong handle, jlong rival) {
#if defined(__linux__) && defined(__LP64__)
    struct link_map *map;
    if (dlinfo((void *)handle, RTLD_DI_LINKMAP, &map) == 0 && !startedAsRival(handle, rival)) {
        rebindTable(handle, rival, map, 1);
        rebindTable(handle, rival, map, 0);
    }
#endif
}
