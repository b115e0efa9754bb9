// zig links a hidden copy of libc++ into every library. This file takes the place of one of its objects, so that
// exceptions, dynamic_cast and streams work between two such copies.
#include <string.h>
#include <typeinfo>

// Each copy has its own std::exception, so types are compared by name, as libstdc++ does. Two files may give one name
// to different types of their own.
static int compare_names(const char *one, const char *other) {
    return one != other && (strcmp(one, other) != 0 || strstr(one, "_GLOBAL__N") || strchr(one, '$'));
}

// is_equal loses its last parameter, and finds this constant in its place.
static const bool use_strcmp = true;
#define is_equal(one, other, by_name) is_equal(one, other)
#define strcmp compare_names
#include <../src/private_typeinfo.cpp>

// A copy numbers the facets of a locale as it first meets them. If each makes the classic locale first, they all agree,
// and one can write to another's stream. The reference is weak, so a library without streams gets no locale.
extern "C" __attribute__((weak)) const void *_ZNSt3__16locale7classicEv();

__attribute__((constructor)) static void number_facets() {
    if (_ZNSt3__16locale7classicEv) {
        _ZNSt3__16locale7classicEv();
    }
}
