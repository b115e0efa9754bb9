#include <stddef.h>
#include <stdint.h>

/** The top bit. */
#define CALLS_TOP 0x80000000u
#define CALLS_ALL 0xFFFFFFFFu
#define CALLS_NEGATIVE (-2000000000)
#define CALLS_TAKEN 0x90000000u
#define CALLS_TAKEN_L 5
enum calls_flag { CALLS_LOW = 1, CALLS_HIGH = 1UL << 31 | 2 };
static const uint32_t CALLS_STATIC = 0xA0000000u;
typedef struct { uint64_t flags, masks[2], bits : 40; } calls_options;
typedef uint64_t (*calls_wide_function)(uint64_t value);
uint64_t calls_wide(uint64_t value);
size_t calls_size(size_t value);
int64_t calls_signed(int64_t value);
uint64_t calls_four(uint64_t a, uint64_t b, uint64_t c, uint64_t d);
uint64_t calls_last(int count, ...);
calls_wide_function calls_wide_pointer(void);

typedef struct { int x, y; } calls_point;
typedef struct {
    long id;
    char name[4], next[4];
    int numbers[3];
    calls_point inner, corners[2];
    const char *words[2];
    int tail[];
} calls_record;
typedef struct { int x; } calls_small;
int calls_x(const calls_small *small);
int calls_first(const int *numbers);
void calls_fill(calls_record *record);
void calls_corners(calls_point **corners);

void calls_twice(int *out, int *in, int count);
void calls_copy(void *to, const void *from, size_t bytes);
int calls_same(void *one, void *other);
long calls_distance(void *one, void *other);
void calls_mixed(unsigned char *bytes, int *number);
char *calls_find(const char *text, int letter);
void calls_skip(const char *text, int count, const char **rest);
void calls_advance(char **text, int count);
const char *calls_join(const char *const *words);
const char *calls_city(void);
const char **calls_cities(void);
size_t calls_length(const char *text);

const char *calls_print(const char *text, int level, ...) __attribute__((format(printf, 1, 3)));
int calls_read(const char *text, const char *format, ...);

int calls_fail(int code);
typedef void (*calls_action)(void);
typedef int (*calls_visitor)(calls_point point, const char *text);
int calls_fail_then(int code, calls_action action);
int calls_visit(calls_visitor visitor);
void calls_on_thread(void (*action)(void));
typedef struct { int value; } Lambda;

typedef struct { int value; calls_point place; } calls_reply;
typedef struct calls_session *calls_handle;
void *calls_ask(int value);
void calls_free(void *reply);
void calls_open(calls_handle *session);
void calls_close(calls_handle *session);
int calls_freed(void);
void calls_hoard(size_t bytes);
