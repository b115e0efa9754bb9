#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char text[400];
static int freed;
void *calls_hoarded;

uint64_t calls_wide(uint64_t value) { return value; }
size_t calls_size(size_t value) { return value; }
int64_t calls_signed(int64_t value) { return value; }
uint64_t calls_four(uint64_t a, uint64_t b, uint64_t c, uint64_t d) { return a + b + c + d; }
uint64_t calls_last(int count, ...) {
    va_list rest;
    va_start(rest, count);
    return va_arg(rest, uint64_t);
}
calls_wide_function calls_wide_pointer(void) { return calls_wide; }

int calls_x(const calls_small *small) { return small ? small->x : -1; }
int calls_first(const int *numbers) { return numbers ? *numbers : -1; }
void calls_fill(calls_record *record) {
    memcpy(record->name, "abcd", 4);
    memcpy(record->next, "K\303\266", 4);
    record->words[1] = calls_city();
}
void calls_corners(calls_point **corners) {
    static calls_point three[] = {{1, 2}, {3, 4}, {5, 6}};
    *corners = three;
}

void calls_twice(int *out, int *in, int count) { while (count--) out[count] = 2 * in[count]; }
void calls_copy(void *to, const void *from, size_t bytes) { memmove(to, from, bytes); }
int calls_same(void *one, void *other) { return one == other; }
long calls_distance(void *one, void *other) { return (char *)other - (char *)one; }
void calls_mixed(unsigned char *bytes, int *number) { if (number) *number = *bytes; }
char *calls_find(const char *text, int letter) { return strchr(text, letter); }
void calls_skip(const char *text, int count, const char **rest) { *rest = text + count; }
void calls_advance(char **text, int count) { *text += count; }
const char *calls_join(const char *const *words) {
    for (*text = 0; words && *words; words++) strcat(text, *words);
    return text;
}
const char *calls_city(void) { return "K\303\266ln"; }
const char **calls_cities(void) {
    static const char *cities[] = {"K\303\266ln"};
    return cities;
}
size_t calls_length(const char *text) { return strlen(text); }

const char *calls_print(const char *format, int level, ...) {
    va_list rest;
    va_start(rest, level);
    vsnprintf(text, sizeof text, format, rest);
    return text;
}
int calls_read(const char *text, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    return vsscanf(text, format, rest);
}

int calls_fail(int code) { if (code) errno = code; return -1; }
int calls_fail_then(int code, calls_action action) { errno = code; action(); return errno; }
int calls_visit(calls_visitor visitor) { return visitor((calls_point){3, 4}, calls_city()); }
static void *run(void *action) { ((calls_action)action)(); return 0; }
void calls_on_thread(void (*action)(void)) {
    pthread_t thread;
    pthread_create(&thread, 0, run, (void *)action);
    pthread_join(thread, 0);
}

void *calls_ask(int value) {
    calls_reply *reply = calloc(1, sizeof *reply);
    reply->value = value;
    return reply;
}
void calls_free(void *reply) { freed++; free(reply); }
void calls_open(calls_handle *session) { *session = malloc(1); }
void calls_close(calls_handle *session) { calls_free(*session); *session = 0; }
int calls_freed(void) { int count = freed; freed = 0; return count; }
void calls_hoard(size_t bytes) { calls_hoarded = memset(malloc(bytes), 1, bytes); }
