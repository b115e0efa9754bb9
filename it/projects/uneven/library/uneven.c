#include <errno.h>
#include <stdarg.h>
#include "uneven.h"

#ifdef _WIN32
#include <windows.h>
int uneven_only_windows(void) { return 20; }
#else
int uneven_only_unix(void) { return 10; }
#endif

int uneven_calls = 3;
unsigned long uneven_complement(unsigned long value) { return ~value; }
uneven_mode uneven_widest_mode(void) { return 65535; }
uneven_handle uneven_no_handle(void) { return 0; }
long uneven_visit(uneven_visitor visitor, const uneven_stat *stat) { return visitor(stat->size + stat->mode); }

int uneven_sum(int count, ...) {
    va_list more;
    int sum = 0;
    va_start(more, count);
    while (count--) sum += va_arg(more, int);
    va_end(more);
    return sum;
}

void uneven_fail(const char *text) {
    errno = text[0];
#ifdef _WIN32
    SetLastError(text[1]);
#endif
}

int uneven_classify(int number, uneven_kind *kind, unsigned long *longest) {
    *kind = (uneven_kind)number;
    *longest = ~0UL;
    errno = ETIMEDOUT;
    return number;
}
