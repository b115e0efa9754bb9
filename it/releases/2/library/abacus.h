#ifndef ABACUS_H
#define ABACUS_H

#include <stdarg.h>
#include <stddef.h>

#define ABACUS_MAJOR 1
#define ABACUS_MINOR 2
#define ABACUS_RODS 13
#define ABACUS_TOP 0x80000000u
#define ABACUS_WIDE (1ULL << 40)
#define ABACUS_HALF 0.5
#define ABACUS_NAME "abacus"

enum abacus_mode { ABACUS_DOWN = -1, ABACUS_STILL, ABACUS_UP };

typedef int (*abacus_step)(int value, void *context);
typedef struct abacus_point { int x; double y; } abacus_point;
typedef struct abacus_frame {
    int position;
    unsigned flags : 3;
    char label[8];
    abacus_point corner;
    union { int whole; float part; } value;
    void *context;
    abacus_step step;
} abacus_frame;
typedef struct abacus_session *abacus_handle;

extern int abacus_open_sessions;

int abacus_open(const char *name, abacus_handle *out);
const char *abacus_name(abacus_handle session);
void abacus_free(abacus_handle session);
abacus_frame *abacus_frame_new(void);
void abacus_frame_free(abacus_frame *frame);
int abacus_frame_run(const abacus_frame *frame);
unsigned abacus_top(void);
enum abacus_mode abacus_direction(int value);
int abacus_checksum(const void *bytes, size_t size);
int abacus_fill(void *bytes, size_t size);
void abacus_double(int *values, size_t count);
abacus_point abacus_mirror(abacus_point point);
int abacus_repeat(abacus_step step, int times, void *context);
int abacus_print(char *text, size_t size, const char *format, ...) __attribute__((format(printf, 3, 4)));
int abacus_vprint(char *text, size_t size, const char *format, va_list arguments);
const char *abacus_version(void);
int abacus_divide_exactly(int value, int by);
void *abacus_frame_copy(const abacus_frame *frame);
const char *abacus_find(const char *text, int letter);
int abacus_count(const char **words);
unsigned long long abacus_widen(unsigned long long mask);
const char *abacus_style(void);

static inline int abacus_square(int n) { return n * n; }

#endif
