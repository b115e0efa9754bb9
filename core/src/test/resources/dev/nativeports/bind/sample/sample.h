/* A library with one of everything that C headers do. It has no extern "C", and uses C++'s keywords as names. */
#ifndef SAMPLE_H
#define SAMPLE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

#define SAMPLE_NUMBER (6 * 7) /* The answer. */
#define SAMPLE_TOP_BIT 0x80000000u
#define SAMPLE_WIDE (1ULL << 40)
#define SAMPLE_REAL 2.5
#define SAMPLE_FLOAT 0.5f
#define SAMPLE_INFINITE (__builtin_inf())
#define SAMPLE_LETTER 'x'
#define SAMPLE_QUOTE(x) #x
#define SAMPLE_TEXT "caf\303\251 " SAMPLE_QUOTE(a*/b) "\\u000a\n"
#define SAMPLE_SIZE sizeof(struct sample_point)
#define SAMPLE_LINE __LINE__
#define SAMPLE_TYPE unsigned long
#define SAMPLE_OPEN (1 +
#define SAMPLE_NOT_CONSTANT (sample_counter + 1)

enum sample_colour { SAMPLE_RED = -1, SAMPLE_GREEN = 1 << 4, SAMPLE_BLUE };
#define SAMPLE_GREEN SAMPLE_GREEN
typedef enum __attribute__((packed)) { SAMPLE_SMALL = 200 } sample_small;
enum sample_large { SAMPLE_LARGE = 0x100000000 };
static const uint64_t SAMPLE_STATIC = 0x200000000;

struct sample_point { int x; double y; };

/** One of each kind of member. Text such as <b>, @deprecated, C:\users and &amp; stays text. */
typedef struct sample_record_s {
    char tag;
    unsigned flag : 1;
    int : 2;
    signed level : 5;
    sample_small small;
    bool class;
    long double precise;
    int position; /**< A name that Pointer has too. */
    short grid[2][3];
    char name[8];
    struct sample_point corners[2];
    union { int32_t whole; uint8_t bytes[4]; };
    union { struct { uint64_t key; } remote; float ratio; } kind;
    const char** words;
    int (*hook)(struct sample_record_s* self, int);
    struct timespec when;
    const int fixed;
    unsigned char tail[];
} sample_record;

struct __attribute__((packed)) sample_packed { char first; uint64_t second; };
struct __attribute__((aligned(256))) sample_aligned { char only; };
#define SAMPLE_POINT_INITIALIZER { 3, 4.5 }
#define SAMPLE_ORIGIN ((struct sample_point){ 0, -1 })

typedef struct sample_session* sample_handle;
extern struct sample_session sample_shared;
#define SAMPLE_SHARED ((sample_handle)&sample_shared)
#define SAMPLE_NONE ((sample_handle)0)

extern int sample_counter;
extern const char sample_banner[];

/**
 * \brief Opens a session.
 * \param out where it goes
 */
int sample_open(const char* name, sample_handle* out);
const char* sample_name(sample_handle session);
void sample_scale(int* values, size_t count, int new);
long sample_narrow(unsigned char a, signed char b, unsigned short c, bool native);
struct sample_point sample_move(struct sample_point from, float by);
double _Complex sample_square(double _Complex z);
enum sample_large sample_widest(void);
int sample_describe(const sample_record* record, char* text, size_t size);
int sample_print(char* text, size_t size, const char* format, ...) __attribute__((format(printf, 3, 4)));
int sample_vprint(char* text, size_t size, const char* format, va_list arguments);
int sample_renamed_v2(void);
#define sample_renamed sample_renamed_v2
int sample_labelled(void) __asm__("sample_other_symbol");
int sample_absent(void);
int sample_private(void);

static inline int sample_twice(int n) { void* p = &n; int* q = p; return *q * 2; }
inline int sample_thrice(int n) { return n * 3; }
static inline int sample_uses_absent(void) { return sample_absent(); }
int sample_start_(sample_handle session, int version);
#define sample_start(session) sample_start_((session), SAMPLE_NUMBER)
#define sample_x_of(point) ((point)->x)
#define sample_max(a, b) ((a) > (b) ? (a) : (b))

typedef int sample_visitor(int value);
typedef struct sample_point (*sample_mixer)(struct sample_point p, float f, int8_t a, long b, double c, int d, int e, int g,
                                            int h, int i, int j, const char* text);
int sample_visit(sample_visitor* visitor, int times);
int sample_visit_on_thread(sample_visitor* visitor, int value);
double sample_mix(sample_mixer mixer);
double sample_apply(double (*function)(double), double value);
sample_visitor* sample_negator(void);

#endif
