/*
 * Lets a plugin call the library that opens it without being linked to it, as it can in a C program.
 *
 * Offering that library to the whole process would give its functions to other versions and to other JNI libraries. But the
 * system's linker lets a library see all that is opened along with it. So the library's dlopen is watched, and such a plugin
 * is first opened through a tiny library, made in memory, that needs both.
 */

#if defined(__linux__) && defined(__LP64__) && (defined(__x86_64__) || defined(__aarch64__)) && defined(SYS_memfd_create)
#define HOSTS_PLUGINS

enum { MOST_HOSTS = 8 };

/* What a plugin that the opener opens may call. Entries are only ever added. */
static struct hosting { jlong opener, host; struct hosting *next; } *hostings;

static const char *nameOf(jlong handle) {
    struct link_map *map;
    return dlinfo((void *)handle, RTLD_DI_LINKMAP, &map) == 0 ? map->l_name : "";
}

/* Whether a library's file leaves a symbol to the host, and does not link to it. */
static int leansOn(const char *file, size_t size, jlong host) {
    const Elf64_Shdr *sections = sectionsOf(file, size);
    int calls = 0;
    for (size_t i = 0; sections && i < ((const Elf64_Ehdr *)file)->e_shnum; i++) {
        const char *names = sections[i].sh_type == SHT_DYNSYM || sections[i].sh_type == SHT_DYNAMIC ? namesOf(file, size, sections + i) : NULL;
        if (!names) continue;
        const char *start = file + sections[i].sh_offset, *end = start + sections[i].sh_size;
        size_t limit = sections[sections[i].sh_link].sh_size;
        for (const Elf64_Sym *each = (const Elf64_Sym *)start; sections[i].sh_type == SHT_DYNSYM && !calls && (const char *)(each + 1) <= end; each++) {
            void *found = each->st_shndx == SHN_UNDEF && each->st_name && each->st_name < limit ? dlsym((void *)host, names + each->st_name) : NULL;
            calls = found && NAME(holds)(NULL, NULL, host, (jlong)found);
        }
        for (const Elf64_Dyn *each = (const Elf64_Dyn *)start; sections[i].sh_type == SHT_DYNAMIC && (const char *)(each + 1) <= end; each++) {
            void *needed = each->d_tag == DT_NEEDED && each->d_un.d_val < limit ? dlopen(names + each->d_un.d_val, RTLD_LAZY | RTLD_NOLOAD) : NULL;
            if (needed) dlclose(needed);
            if (needed == (void *)host) return 0;
        }
    }
    return calls;
}

/* Opens libraries together, for good. The file stays open too, since the linker knows it by its number. `folder` may be NULL. */
static void openTogether(const Elf64_Ehdr *model, const char **paths, int count, const char *folder, int flags) {
    struct image {
        Elf64_Ehdr header;
        Elf64_Phdr segments[3];
        Elf64_Dyn dynamic[MOST_HOSTS + 8];
        Elf64_Sym noSymbol;
        Elf64_Word hash[4];
        char names[BUFFER];
    } *image = (struct image *)calloc(1, sizeof *image);
    if (!image) return;
    size_t used = 1;
    Elf64_Dyn *next = image->dynamic;
    for (int i = 0; i < count && used + strlen(paths[i]) < BUFFER; used += strlen(paths[i++]) + 1, next++) {
        strcpy(image->names + used, paths[i]);
        next->d_tag = DT_NEEDED;
        next->d_un.d_val = used;
    }
    if (folder && used + strlen(folder) < BUFFER) {
        strcpy(image->names + used, folder);
        next->d_tag = DT_RUNPATH;
        next++->d_un.d_val = used;
    }
    const Elf64_Xword tables[][2] = {{DT_STRTAB, offsetof(struct image, names)}, {DT_STRSZ, BUFFER},
        {DT_SYMTAB, offsetof(struct image, noSymbol)}, {DT_SYMENT, sizeof(Elf64_Sym)}, {DT_HASH, offsetof(struct image, hash)}};
    memcpy(next, tables, sizeof tables);
    image->hash[0] = image->hash[1] = 1;
    const Elf64_Addr dynamic = offsetof(struct image, dynamic);
    /* Without the last, the linker would make every stack executable. */
    const Elf64_Phdr segments[] = {{PT_LOAD, PF_R | PF_W, 0, 0, 0, sizeof *image, sizeof *image, 0x10000},
        {PT_DYNAMIC, PF_R | PF_W, dynamic, dynamic, dynamic, sizeof image->dynamic, sizeof image->dynamic, 8},
        {PT_GNU_STACK, PF_R | PF_W, 0, 0, 0, 0, 0, 16}};
    memcpy(image->segments, segments, sizeof segments);
    image->header = *model;
    image->header.e_phoff = offsetof(struct image, segments);
    image->header.e_phnum = 3;
    image->header.e_entry = image->header.e_shoff = image->header.e_shnum = image->header.e_shstrndx = 0;
    int descriptor = (int)syscall(SYS_memfd_create, "nativeports-plugin", 1 /* MFD_CLOEXEC */);
    char path[40];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    if (descriptor >= 0 && (write(descriptor, image, sizeof *image) != sizeof *image || !dlopen(path, flags & ~RTLD_GLOBAL))) close(descriptor);
    free(image);
}

static void introduce(const char *plugin, int flags, void *caller) {
    void *loaded = dlopen(plugin, RTLD_LAZY | RTLD_NOLOAD);
    if (loaded) dlclose(loaded);
    size_t size;
    char *file = loaded ? NULL : mapFile(plugin, &size);
    if (!file) return;
    const char *paths[MOST_HOSTS + 1];
    int count = 0;
    for (struct hosting *each = __atomic_load_n(&hostings, __ATOMIC_ACQUIRE); each && count < MOST_HOSTS; each = each->next) {
        if (NAME(holds)(NULL, NULL, each->opener, (jlong)caller) && leansOn(file, size, each->host)) paths[count++] = nameOf(each->host);
    }
    paths[count] = plugin;
    if (count) openTogether((const Elf64_Ehdr *)file, paths, count + 1, NULL, flags);
    munmap(file, size);
}

/* Gives the function to go on to. Whatever fails here, that reports. A bare name is sought only beside the caller. */
__attribute__((used, visibility("hidden"))) void *beforeOpen(const char *name, int flags, void *caller) __asm__("nativeports_before_open");
void *beforeOpen(const char *name, int flags, void *caller) {
    Dl_info opener;
    if (name && !(flags & RTLD_NOLOAD) && dladdr(caller, &opener)) {
        const char *slash = strchr(name, '/') ? NULL : strrchr(opener.dli_fname, '/');
        size_t folder = slash ? (size_t)(slash + 1 - opener.dli_fname) : 0;
        char *path = (char *)malloc(folder + strlen(name) + 1);
        if (path) {
            memcpy(path, opener.dli_fname, folder);
            strcpy(path + folder, name);
            if (strchr(path, '/')) introduce(path, flags, caller);
            free(path);
        }
    }
    return (void *)dlopen;
}

/* dlopen searches the run path of the library that it will return to, so it must be jumped to, which C cannot promise. */
__attribute__((visibility("hidden"))) void watchedOpen(void) __asm__("nativeports_watched_open");
__asm__(".pushsection .text\n.p2align 4\n.globl nativeports_watched_open\n.hidden nativeports_watched_open\nnativeports_watched_open:\n"
#ifdef __x86_64__
    ".byte 0xf3, 0x0f, 0x1e, 0xfa\n" /* endbr64 */
    "movq (%rsp), %rdx\npushq %rdi\npushq %rsi\npushq %rdx\ncall nativeports_before_open\npopq %rdx\npopq %rsi\npopq %rdi\njmp *%rax\n"
#else
    "hint 34\n" /* bti c */
    "stp x0, x1, [sp, -32]!\nstr x30, [sp, 16]\nmov x2, x30\nbl nativeports_before_open\n"
    "mov x16, x0\nldr x30, [sp, 16]\nldp x0, x1, [sp], 32\nbr x16\n"
#endif
    ".popsection\n");

static void addHosts(JNIEnv *env, jlong opener, jlongArray hosts) {
    for (jsize i = 0; i < JNI(env)->GetArrayLength(env, hosts); i++) {
        struct hosting *added = (struct hosting *)malloc(sizeof *added);
        if (!added) return;
        added->opener = opener;
        JNI(env)->GetLongArrayRegion(env, hosts, i, 1, &added->host);
        added->next = hostings;
        __atomic_store_n(&hostings, added, __ATOMIC_RELEASE);
    }
}
#endif
