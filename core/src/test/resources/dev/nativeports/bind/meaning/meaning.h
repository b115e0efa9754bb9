#include <stddef.h>
#include <stdint.h>

/* Values that Java has no type for */
typedef float four __attribute__((vector_size(16)));
float _Complex square_float(float _Complex z);
double _Complex square_double(double _Complex z);
__int128 negate(__int128 n);
four twice(four v);
int unnamed_vector(int __attribute__((vector_size(16))) v);
long long moded(int n __attribute__((mode(DI))));
extern int moded_variable __attribute__((mode(HI)));
#define BIG (((__int128)1 << 100) + 7)
#define ALL_BITS (~(unsigned __int128)0)
#define SMALL ((__int128)-5)
typedef struct { unsigned __int128 wide : 100; int after; } wide_bits;

typedef float eight __attribute__((vector_size(32)));
typedef struct { eight lanes; } boxed;
__attribute__((target("avx"))) eight avx_scale(float by, eight v);
int avx_silent(eight v);
typedef int (*avx_visitor)(eight v);
static inline __attribute__((always_inline, target("avx2"))) int avx_inline(int n) { return n + 1; }
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx"))), apply_to = function)
int avx_boxed(boxed b);
#pragma clang attribute pop
#else
#pragma GCC push_options
#pragma GCC target("avx")
int avx_boxed(boxed b);
#pragma GCC pop_options
#endif

/* Calling conventions, and what is not known to be harmless */
int __attribute__((ms_abi)) foreign(int a, double b, int c);
int __attribute__((ms_abi)) foreign_variadic(int a, ...);
typedef int (__attribute__((ms_abi)) *foreign_pointer)(int a, double b, int c);
typedef int (__attribute__((sysv_abi)) *usual_pointer)(int a);
foreign_pointer foreign_get(void);
int foreign_call(foreign_pointer f);
int __attribute__((never_heard_of(1))) unheard(int a);
typedef union { int *number; long *other; } either __attribute__((transparent_union));
int transparent(either e);
extern int __seg_gs *segmented;
#ifdef __clang__
int object_size(const char *const text __attribute__((pass_object_size(0))));
int __attribute__((overloadable)) overloaded(double d);
#endif

/* Symbols */
int versioned(void);
int only_old(void);
int lost_version(void);
extern int versioned_variable;
#pragma redefine_extname renamed renamed_64
int renamed(void);
int renamed_later(void);
#define LATER_NAME renamed_64
#pragma redefine_extname renamed_later LATER_NAME
int assembled(void);
int weak_present(int n) __attribute__((weak));
int weak_absent(int n) __attribute__((weak));
int weak_by_pragma(void);
#pragma weak weak_by_pragma
#ifndef MEANING_BUILD
__asm__(".symver versioned, versioned@OLD; .symver only_old, only_old@OLD\n.symver lost_version, lost_version@NEVER");
__asm__(".symver versioned_variable, versioned_variable@OLD");
__asm__(".set assembled, unheard");
static int referred(void) __attribute__((weakref("renamed_64")));
static inline int inline_symbols(void) { return 100 * versioned() + renamed(); }
static inline int inline_weak(void) { return (weak_absent ? weak_absent(1) : 100) + (weak_by_pragma ? 1000 : 0); }
static inline int inline_unguarded(void) { return weak_absent(1); }
#endif

/* Variables */
extern __thread int status;
extern _Thread_local long history[2];
extern char *current;
extern _Atomic long counter;
extern enum __attribute__((packed)) { LEVEL_LOW, LEVEL_HIGH = 250 } level, level_after;
void fail(int code);
#define STATUS_PLACE (&status)
#define CURRENT ((const char *)current)
#define CURRENT_PLACE ((void *)&current)

/* Enums */
typedef enum __attribute__((packed)) { IDLE, BUSY = 200 } state;
typedef enum { NEAR, FAR = 60000 } distance __attribute__((mode(HI)));
typedef struct { state one, many[2], bits : 8; enum __attribute__((packed)) { OFF, ON = 255 } power; } states;
state same_state(state s);
distance farthest(void);
int ask_state(state (*f)(state));

/* Text */
#define SIGNATURE "\x89PNG\r\n" "\032"
#define PLAIN "caf\303\251 \u20ac"
#define WIDE L"\x20ac\U0001F600"
#define UTF16 u"\xd83d\xde00"
#define NO_CHARACTER U"\xffffffff"
int is_signature(const char *text);

/* Macros that are pushed and popped */
#define WIDTH 8
#define SCALED(n) unheard(n)
#pragma push_macro("WIDTH")
#pragma push_macro("SCALED")
#pragma push_macro("PASSING")
#undef WIDTH
#undef SCALED
#define SCALED 1
#define PASSING 2
#pragma pop_macro("WIDTH")
#pragma pop_macro("SCALED")
#pragma pop_macro("PASSING")

/* Macros with the name of a function or a variable */
int row(int n), plus(int n), swapped(int a, int b), defaulted(int a, int b), halved(int n), by_address(int *n);
int summed(int first, ...), checked(int first, ...), tabled(int n);
extern int hidden_variable;
extern struct table { int (*tabled)(int); } functions;
typedef struct { long v[3]; } options;
size_t sized(void *p, size_t size), spanned(void *start, void *end), named(int n, const char *text);
#ifndef MEANING_BUILD
#define row_alias row
#define row(n) row((n) - 1)
#define plus(n) (plus(n) + 1)
#define swapped(a, b) swapped(b, a)
#define defaulted(a) defaulted(a, 9)
#define halved(n) (halved(n) * 0.5)
unsigned char carried(int n);
#define carried(n) (carried(n) + 1)
#define by_address(n) by_address(&(n))
#define summed(...) summed(__VA_ARGS__, 0)
#define checked(first, second) __extension__({ int copy = (first); (void)sizeof(second); checked(copy, second); })
#define tabled functions.tabled
#define hidden_variable (*functions.tabled)
#define pointee_size(p) sized(p, sizeof *(p))
#define element_size(p) sized((char *)(p), 2 * sizeof((p)[0]))
#define one_element(p) spanned(p, (p) + 1)
#define whole_size(p) sized(p, sizeof(p))
#define with_text(n) named(n, #n)
#endif

/* Layout */
struct __attribute__((scalar_storage_order("big-endian"))) packet {
    uint32_t id;
    int16_t ports[2];
    double weight;
    unsigned version : 4, length : 12;
    char name[2];
    int grid[2][2];
};
#pragma scalar_storage_order big-endian
struct by_pragma { uint16_t port; };
#pragma scalar_storage_order default
struct natural { uint16_t port; _Atomic int flag; int *_Atomic next; };
typedef struct lined_tag { char c; } lined __attribute__((aligned(256)));
long packet_sum(struct packet *p);
struct huge { char bytes[3000000000]; int last; };
int huge_pointer(struct huge *h);
struct huge huge_value(void);
