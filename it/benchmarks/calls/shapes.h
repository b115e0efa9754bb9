/* One function for each shape of call. They do next to nothing, so that the binding is what is timed. */
typedef struct shape_box { int size; unsigned ready : 1, level : 5; } shape_box;
typedef struct shape_point { int x, y; } shape_point;
typedef struct shape_handle shape_handle;
typedef int (*shape_step)(int);

int shape_ints(int a, int b);
int shape_struct(shape_box *box);
int shape_memory(void *memory);
int shape_numbers(int *numbers);
int shape_text(const char *text);
int shape_open(shape_handle **handle);
int shape_variadic(int count, ...);
int shape_callback(shape_step step);
const char *shape_name(void);
int shape_ends(const unsigned char *bytes, int count);
int shape_status(shape_box *box);
int shape_count(int count);
int shape_failed(int count);
