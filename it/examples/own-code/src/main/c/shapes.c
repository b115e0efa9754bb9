#include "shapes.h"

#include <errno.h>
#include <stdarg.h>

int shapes_made;

const char *shapes_name(void) { return "shapes"; }

shapes_box shapes_square(double side) {
    shapes_box box = {side, side};
    shapes_made++;
    return box;
}

int shapes_visit(shapes_visitor visitor) {
    int sum = 0;
    for (int corner = 1; corner <= SHAPES_CORNERS; corner++) {
        sum += visitor(corner);
    }
    return sum;
}

double shapes_path(int sides, ...) {
    if (sides < 1) {
        errno = EINVAL;
        return -1;
    }
    double length = 0;
    va_list rest;
    va_start(rest, sides);
    while (sides--) {
        length += va_arg(rest, double);
    }
    va_end(rest);
    return length;
}
