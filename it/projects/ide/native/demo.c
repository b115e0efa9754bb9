#include <stdio.h>
#include <stdlib.h>

#include "demo.h"

int demo_version(void) { return DEMO_VERSION; }

const char *demo_word(void) {
    static char word[64];
    const char *path = getenv("DEMO_WORD");
    FILE *file = path ? fopen(path, "r") : NULL;
    if (!file) return "no data";
    const char *read = fgets(word, sizeof word, file);
    fclose(file);
    return read ? word : "empty data";
}
