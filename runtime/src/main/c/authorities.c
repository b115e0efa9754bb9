/* A library may have been built to read the list of certificate authorities where one distribution keeps it. */

#if defined(__linux__) && defined(__LP64__)
/* The usual places, each with a zero after it, and an empty one at the end. */
static char authorityLists[BUFFER];

static const char *nextList(const char *place) {
    return place + strlen(place) + 1;
}

static FILE *watchedFopen(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    if (file || errno != ENOENT || *mode != 'r' || strchr(mode, '+')) return file;
    const char *place = authorityLists;
    while (*place && strcmp(place, path) != 0) place = nextList(place);
    if (!*place) return NULL;
    for (place = authorityLists; *place && !file; place = nextList(place)) file = fopen(place, mode);
    return file;
}
#endif
