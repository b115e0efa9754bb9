#ifndef SHAPES_H
#define SHAPES_H

#define SHAPES_CORNERS 4

typedef struct shapes_box {
    double width;
    double height;
} shapes_box;

typedef int (*shapes_visitor)(int corner);

/* How many boxes have been made. */
extern int shapes_made;

const char *shapes_name(void);

shapes_box shapes_square(double side);

/* Adds up what the visitor gives for each corner. */
int shapes_visit(shapes_visitor visitor);

/* The length of a path with that many sides, each a double. With none, it gives -1 and sets errno to EINVAL. */
double shapes_path(int sides, ...);

static inline double shapes_area(shapes_box box) { return box.width * box.height; }

#endif
