#include <stdlib.h>
#include <string.h>

static int live;
static mem_cb onClose;

void mem_copy(void *to, const void *from, int n, mem_cb meanwhile) { meanwhile(); memcpy(to, from, n); }
long mem_parse(const char *text, char **end) { return strtol(text, end, 10); }
void mem_split(const char *text, char **parts) { parts[0] = (char *) text; parts[1] = strchr(text, ' ') + 1; }
char *mem_after(const char *text, int skip) { return (char *) text + skip; }
mem_span mem_word(const char *text) { return (mem_span) {text, strchr(text, ' ')}; }
void mem_word_into(const char *text, mem_node *node) { node->span = mem_word(text); }
const char *mem_first(const mem_node *node) { return node->text; }

void mem_assign(mem_node *to, const mem_node *from) { *to = *from; }
mem_node *mem_same(mem_node *node) { return node; }
char *mem_resume(char **saved) { char *at = *saved; *saved = NULL; return at + 1; }
int mem_distance(const char *start, const char *end) { return end - start; }
const char *mem_last;

int mem_path(const char *path, int flags) { return strlen(path); }
int mem_sized(const char *text, int length) { return length < 0 ? strlen(text) : length; }
int mem_all(const char **texts, int count) { return count; }
int mem_pack(const char *fmt, ...) { return 0; }
int mem_print(const char *format, ...) { return 0; }

void mem_keep(const char *text) {}
void mem_keep_unless(const char *text, int flags) {}
void mem_set(int option, ...) {}

void mem_open(mem_handle **handle) { live++; *handle = malloc(1); }
void mem_touch(mem_handle **handle) { if (!*handle) mem_open(handle); }
void mem_on_close(mem_cb closing) { onClose = closing; }
void mem_close(mem_handle *handle) { live--; free(handle); if (onClose) onClose(); }
int mem_finish(mem_handle *handle, int how) { mem_close(handle); return how; }
int mem_try_close(mem_handle *handle, int error) { return error ? error : mem_finish(handle, 0); }
int mem_live(void) { return live; }
