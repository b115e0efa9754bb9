/* An assertion in an inline function would otherwise name the folder that the header lay in. */
#undef __FILE__
#define __FILE__ "a header"

{{includes}}#include <stddef.h>
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 6
#pragma scalar_storage_order default
#endif

typedef _Bool nativeports_bool;
typedef void (*nativeports_function)(void);

#if defined(__GNUC__)
#define NATIVEPORTS_INSTANTIATE(name) extern __typeof__(name) name;
/* Java does not align memory for a vector. */
#define NATIVEPORTS_UNALIGNED(type, at) (((struct __attribute__((__packed__)) { type nativeports_v; }*)at)->nativeports_v)
#else
#define NATIVEPORTS_INSTANTIATE(name)
#define NATIVEPORTS_UNALIGNED(type, at) (*(type*)at)
#endif

long long nativeports_upcall(int, long long*);

/* Every name here has a prefix, since a library's macros can have any other. */
static __inline void nativeports_copy(void* nativeports_to, const void* nativeports_from, size_t nativeports_n) {
    size_t nativeports_i;
    for (nativeports_i = 0; nativeports_i < nativeports_n; nativeports_i++) {
        ((char*)nativeports_to)[nativeports_i] = ((const char*)nativeports_from)[nativeports_i];
    }
}

union nativeports_word { long long nativeports_integer; double nativeports_double; };

static __inline double nativeports_real(long long nativeports_v) {
    return (union nativeports_word){ .nativeports_integer = nativeports_v }.nativeports_double;
}

static __inline long long nativeports_bits(double nativeports_v) {
    return (union nativeports_word){ .nativeports_double = nativeports_v }.nativeports_integer;
}

void* nativeports_address(int nativeports_i) {
    switch (nativeports_i) {
{{addresses}}    default: return 0;
    }
}

{{withMacros}}
{{withoutMacros}}
{{entryPoints}}
static const nativeports_function nativeports_table[] = {
{{table}}0
};

const void* nativeports_functions(void) { return nativeports_table; }
