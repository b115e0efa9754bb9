#include "shapes.h"

static char places[2];
static int turn;

int shape_ints(int a, int b) { return a + b; }
int shape_struct(shape_box *box) { return box->size; }
int shape_memory(void *memory) { return *(char *) memory; }
int shape_numbers(int *numbers) { return ++*numbers; }
int shape_text(const char *text) { return *text; }
int shape_open(shape_handle **handle) { *handle = (shape_handle *) &places[turn ^= 1]; return 0; }
int shape_variadic(int count, ...) { return count; }
int shape_callback(shape_step step) { return step(1); }
const char *shape_name(void) { return "name"; }
int shape_ends(const unsigned char *bytes, int count) { return bytes[0] + bytes[count - 1]; }
int shape_status(shape_box *box) { return box->size; }
int shape_count(int count) { return count; }
int shape_failed(int count) { return count < 0; }
