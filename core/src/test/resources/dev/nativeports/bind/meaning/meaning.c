#define MEANING_BUILD
#include <meaning.h>
#include <stdarg.h>
#include <string.h>

float _Complex square_float(float _Complex z) { return __builtin_complex(__real__ z * __real__ z - __imag__ z * __imag__ z, 0.0f); }
double _Complex square_double(double _Complex z) { return __real__ z * __real__ z - __imag__ z * __imag__ z; }
__int128 negate(__int128 n) { return -n; }
four twice(four v) { return v + v; }
int unnamed_vector(int __attribute__((vector_size(16))) v) { return v[3]; }
long long moded(int n __attribute__((mode(DI)))) { return n; }
int moded_variable __attribute__((mode(HI))) = -2;

__attribute__((target("avx"))) eight avx_scale(float by, eight v) { return v * by; }
__attribute__((target("avx"))) int avx_boxed(boxed b) { return b.lanes[7]; }
int avx_silent(eight v) { return v[7]; }

int __attribute__((ms_abi)) foreign(int a, double b, int c) { return 100 * a + 10 * b + c; }
int __attribute__((ms_abi)) foreign_variadic(int a, ...) { return a; }
foreign_pointer foreign_get(void) { return foreign; }
int foreign_call(foreign_pointer f) { return f(3, 2, 1); }
int unheard(int a) { return a + 1; }
int transparent(either e) { return *e.number; }

int old_one(void) { return 1; }
int new_one(void) { return 2; }
int old_only(void) { return 3; }
int old_variable = 4, new_variable = 5;
__asm__(".symver old_one, versioned@OLD; .symver new_one, versioned@@NEW; .symver old_only, only_old@OLD");
__asm__(".symver old_variable, versioned_variable@OLD; .symver new_variable, versioned_variable@@NEW");
int lost_version(void) { return 6; }
int renamed(void) { return 64; }
int narrow(void) __asm__("renamed");
int narrow(void) { return 32; }
int assembled(void) { return 7; }

__thread int status;
_Thread_local long history[2];
char *current = "first";
_Atomic long counter = 5;
__typeof__(level) level = LEVEL_HIGH, level_after = LEVEL_HIGH;
void fail(int code) { history[1] = status = code; current = "second"; }

state same_state(state s) { return s; }
distance farthest(void) { return FAR; }
int ask_state(state (*f)(state)) { return f(BUSY); }
int is_signature(const char *text) { return !strcmp(text, SIGNATURE); }

int row(int n) { return 10 * n; }
int plus(int n) { return n; }
int swapped(int a, int b) { return 10 * a + b; }
int defaulted(int a, int b) { return 10 * a + b; }
int halved(int n) { return n; }
unsigned char (carried)(int n) { return n; }
int by_address(int *n) { return *n; }
int summed(int first, ...) { return first; }
int checked(int first, ...) { va_list rest; va_start(rest, first); return first + va_arg(rest, int); }
int tabled(int n) { return n; }
int hidden_variable;
struct table functions = { row };
size_t sized(void *p, size_t size) { return size; }
size_t spanned(void *start, void *end) { return (char *)end - (char *)start; }
size_t named(int n, const char *text) { return strlen(text); }

long packet_sum(struct packet *p) { return p->id + p->ports[1] + p->weight + p->version + p->length; }
int huge_pointer(struct huge *h) { return 3; }
void huge_stand_in(void) __asm__("huge_value");
void huge_stand_in(void) {}
