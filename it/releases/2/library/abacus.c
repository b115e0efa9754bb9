#include "abacus.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct abacus_session { char name[32]; };

int abacus_open_sessions;

int abacus_open(const char *name, abacus_handle *out) {
    *out = calloc(1, sizeof **out);
    snprintf((*out)->name, sizeof (*out)->name, "%s", name);
    return ++abacus_open_sessions;
}

const char *abacus_name(abacus_handle session) { return session ? session->name : NULL; }

void abacus_free(abacus_handle session) {
    abacus_open_sessions--;
    free(session);
}

abacus_frame *abacus_frame_new(void) { return calloc(1, sizeof(abacus_frame)); }

void abacus_frame_free(abacus_frame *frame) { free(frame); }

int abacus_frame_run(const abacus_frame *frame) {
    return frame->step(frame->position + frame->flags + frame->corner.x + frame->value.whole, frame->context);
}

unsigned abacus_top(void) { return ABACUS_TOP; }

enum abacus_mode abacus_direction(int value) { return (value > 0) - (value < 0); }

int abacus_checksum(const void *bytes, size_t size) {
    int sum = bytes ? 0 : -1;
    while (size--) sum += ((const unsigned char *)bytes)[size];
    return sum;
}

int abacus_fill(void *bytes, size_t size) {
    if (!bytes) return -1;
    memset(bytes, 7, size);
    return 0;
}

void abacus_double(int *values, size_t count) {
    while (count--) values[count] *= 2;
}

abacus_point abacus_mirror(abacus_point point) { return (abacus_point){-point.x, -point.y}; }

int abacus_repeat(abacus_step step, int times, void *context) {
    int value = 0;
    while (step && times--) value = step(value, context);
    return value;
}

int abacus_print(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = abacus_vprint(text, size, format, arguments);
    va_end(arguments);
    return length;
}

int abacus_vprint(char *text, size_t size, const char *format, va_list arguments) {
    return vsnprintf(text, size, format, arguments);
}

const char *abacus_version(void) { return "1.2"; }

int abacus_divide_exactly(int value, int by) {
    if (by != 0 && value % by == 0) return value / by;
    errno = by == 0 ? EDOM : ERANGE;
    return -1;
}

void *abacus_frame_copy(const abacus_frame *frame) { return memcpy(abacus_frame_new(), frame, sizeof *frame); }

const char *abacus_find(const char *text, int letter) { return strchr(text, letter); }

int abacus_count(const char **words) {
    int count = 0;
    while (words[count]) count++;
    return count;
}

unsigned long long abacus_widen(unsigned long long mask) { return mask; }

const char *abacus_style(void) { return getenv("ABACUS_STYLE"); }
