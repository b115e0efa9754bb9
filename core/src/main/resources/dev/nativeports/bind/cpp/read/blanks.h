/* Copies of headers in which a word is blanked out, for libclang to read in their place. */
#include <ctype.h>

static Replacement *replacements;
static unsigned replacement_count;

static Replacement *replacement_of(void *unit, void *file) {
    const char *name = getCString(getFileName(file)), *text;
    Replacement *found;
    size_t size;
    unsigned i;
    for (i = 0; i < replacement_count; i++) {
        if (strcmp(replacements[i].name, name) == 0) {
            return replacements + i;
        }
    }
    text = getFileContents(unit, file, &size);
    replacements = require(realloc(replacements, ++replacement_count * sizeof *found), "memory");
    found = replacements + i;
    found->name = name;
    found->text = memcpy(require(calloc(size + 1, 1), "memory"), text, size);
    found->size = (unsigned long) size;
    return found;
}

/* Blanks out a word of a declaration, or the macro that stands for it. It cannot if that macro has the declaration's name too. */
static int blank(void *unit, Cursor word, Cursor declaration) {
    void *file;
    unsigned offset, start;
    char *letter;
    getExpansionLocation(getCursorLocation(declaration), NULL, NULL, NULL, &start);
    getExpansionLocation(getCursorLocation(word), &file, NULL, NULL, &offset);
    if (!file || offset <= start) {
        return 0;
    }
    for (letter = replacement_of(unit, file)->text + offset; isalnum((unsigned char) *letter) || *letter == '_'; letter++) {
        *letter = ' ';
    }
    return 1;
}
