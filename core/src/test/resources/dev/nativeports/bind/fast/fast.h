typedef struct fast_box { int flag; long long wide; } fast_box;
typedef fast_box fast_alias;

enum fast_mood { FAST_CALM, FAST_WILD = 3 };
typedef struct __attribute__((packed)) fast_bits {
    unsigned low : 3;
    long long nine_bytes : 64;
    enum fast_mood mood : 2;
    _Bool yes : 1;
    int sign : 1;
    unsigned three_bytes : 17;
    char neighbour;
    const unsigned fixed : 4;
} fast_bits;

/* GCC lays this out as a big-endian processor would. */
typedef struct __attribute__((scalar_storage_order("big-endian"))) fast_wire { unsigned version : 4; int length : 20; } fast_wire;
int fast_bits_as_c_sees_them(const fast_bits *bits, char *text);

typedef long long (*fast_step)(long long);

int fast_add(int a, int b);
fast_box *fast_shared(void);
long long fast_repeat(fast_step step, int times);
int fast_progress(void);
int fast_log(const char *format, ...);
long long fast_on_thread(fast_step step, int times);

/* As other JNI code would, it leaves an exception pending while it calls back. Tells whether that is still so afterwards. */
int fast_amid_exception(fast_step step, int on_thread);

/* Each sets the first byte, and tells whether the second is set before it gives up. */
int leaf_meet(unsigned char *bytes, int rounds);
int fast_meet(unsigned char *bytes);

int leaf_sum(const void *bytes, int count);
void leaf_twice(double *to, const double *from, int count);
const unsigned char *leaf_find(const unsigned char *bytes, int count, int wanted);
void leaf_box(fast_box **found, int *numbers);
int leaf_length(const char *text);
int leaf_fail(const int *code);
