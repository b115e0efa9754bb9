/* Prints libclang's messages about a file. The arguments are the library, the file, and clang's own. */
#include <dlfcn.h>
#include <stdio.h>

typedef struct { const void *data; unsigned flags; } Text;
#define CALL(result, name, ...) ((result(*)(__VA_ARGS__))dlsym(clang, "clang_" #name))

int main(int count, char **words) {
    void *clang = dlopen(words[1], RTLD_NOW);
    if (!clang) return puts(dlerror()), 1;
    void *index = CALL(void *, createIndex, int, int)(0, 0);
    void *unit = CALL(void *, parseTranslationUnit, void *, char *, char **, int, void *, unsigned, unsigned)(
        index, words[2], words + 3, count - 3, 0, 0, 0);
    if (!unit) return puts("it was not parsed"), 1;
    for (unsigned i = 0; i < CALL(unsigned, getNumDiagnostics, void *)(unit); i++) {
        void *message = CALL(void *, getDiagnostic, void *, unsigned)(unit, i);
        puts(CALL(const char *, getCString, Text)(CALL(Text, formatDiagnostic, void *, unsigned)(message, 1)));
    }
    return 0;
}
