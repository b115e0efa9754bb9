typedef struct fast_box { int flag; long long wide; } fast_box;
typedef fast_box fast_alias;
typedef long long (*fast_step)(long long);

int fast_add(int a, int b);
fast_box *fast_shared(void);
long long fast_repeat(fast_step step, int times);
int fast_progress(void);
int fast_log(const char *format, ...);
long long fast_on_thread(fast_step step, int times);

/* Each sets the first byte, and tells whether the second is set before it gives up. */
int leaf_meet(unsigned char *bytes);
int fast_meet(unsigned char *bytes);

int leaf_sum(const void *bytes, int count);
void leaf_twice(double *to, const double *from, int count);
const unsigned char *leaf_find(const unsigned char *bytes, int count, int wanted);
void leaf_box(fast_box **found, int *numbers);
int leaf_length(const char *text);
int leaf_fail(const int *code);
