#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { SHOP_OK, SHOP_ROW, SHOP_DONE, SHOP_CLOSED = -3, SHOP_FULL = -4 } shop_status;
/** What a shelf is painted. */
typedef enum shop_colour { SHOP_FIRST_COLOUR, SHOP_RED = 0, SHOP_GREEN, SHOP_BLUE, SHOP_AZURE = SHOP_BLUE } shop_colour;
enum shop_access { SHOP_READ = 1, SHOP_WRITE = 2, SHOP_EXEC = 4 };
typedef enum { SHOP_LOW = 10, SHOP_HIGH = 20 } shop_level;
typedef enum __attribute__((packed)) { SHOP_TINY, SHOP_HUGE = 200 } shop_size;

#define SHOP_WIDTH 12
#define SHOP_USUAL_COLOUR (SHOP_GREEN)
#define shop_explain(code) shop_format((char[8]){0}, code)

#define TILL_GOOD 0
#define TILL_JAMMED 5
#define TILL_EMPTY 6
#define TILL_MODE 5

typedef struct shop shop;
typedef struct shop_cart shop_cart;
typedef struct shop_fault shop_fault;
typedef struct { int code; char text[16]; const char *label; char *notes[2]; } shop_line;
typedef struct { char *text; int bytes; } shop_receipt;
typedef void *shop_cat;
typedef void *shop_dog;
typedef shop_dog shop_puppy;
typedef void *shop_pet;
typedef void *shop_pointer;
typedef void *shop_hound;
typedef void SHOP_BELL;

/** How many allocations are alive. */
int shop_alive(void);
extern const char *shop_motto;

shop_status shop_open(const char *name, shop **out);
void shop_close(shop *s);
const char *shop_message(shop *s);
const char *shop_strerror(shop_status status);
shop_status shop_cart_new(shop *s, const char *text, int bytes, shop_cart **out, const char **tail);
shop_status shop_cart_free(shop_cart *cart);
shop *shop_cart_shop(shop_cart *cart);
shop_status shop_cart_next(shop_cart *cart);
shop_status shop_cart_peek(shop_cart *cart, int *left);
shop_status shop_split(shop *s, shop_cart **first, shop_cart **second, shop_colour *colour, int number);
shop_status shop_keep(shop *s, shop_cart *cart, int fail);
shop_status shop_numbers(size_t *size, double *real, bool *truth, shop_size *narrow, uint64_t *wide, int pair[2]);
shop_status shop_sum(const int *numbers, uint8_t count, int64_t *sum);
shop_status shop_dot(const float *x, const float *y, size_t n, float *dot);
shop_status shop_fill(char *buffer, size_t *size);
shop_status shop_bill(int bytes, shop_receipt *receipt);
void shop_receipt_clear(shop_receipt *receipt);
shop_status shop_reserve(void **memory, size_t bytes);
shop_status shop_read(int bytes, void **data, size_t *size);
shop_status shop_each(void (*visit)(void), shop_cart **out);
void shop_free(void *memory);

size_t shop_size_of(const void *data, size_t size);
int shop_count_lines(const shop_line *lines, int count);
int shop_count_words(const char *const *words, int count);
char *shop_describe(int number);
char *shop_scratch(void);
const unsigned char *shop_sign_text(void);
const unsigned char *shop_digest(void);
const void *shop_blob(int which);
int shop_blob_size(int which);
const char *shop_slogan(int length);
void fuse_blow(int code);
int fuse_state(void);
shop_colour shop_mix(shop_colour colour, int add);
shop_level shop_raise(shop_level level);
int shop_allow(enum shop_access access);
int shop_option(int count, ...);
int shop_length(const char *text) __attribute__((nonnull));
const char *shop_name(void) __attribute__((returns_nonnull));

int till_ring(int code);
int till_count(void);
int door_open(int error);
void *door_key(int error);
char *shop_format(char *buffer, int code);
shop_status shop_title(char *title, int size);
shop_status shop_street(char *street, size_t *size);
shop *shop_make_new(void (*visit)(void));
char *shop_sing(void (*visit)(void));
shop_status shop_eat(shop_cart *cart, void (*visit)(void), const char *text);
void shop_bury(void *memory);
extern void (*shop_freeing)(void *memory);
char *shop_hum(void);
uint64_t safe_crack(uint64_t result);
shop_status shelf_next(int status, int *item);
int crate_label(int result, const char **label, size_t *length);
shop_status shelf_label(int status, const char **label);
shop *shop_parse(int code, shop_line *error);
int queue_put(shop_cart *cart, int result, shop_colour *colour);
int lock_turn(int result);
int bolt_slide(int result, int error);
int bell_count(int result);
char *shop_quote(shop *s);
void *shop_borrow(shop *s);
void shop_return(shop *s, void *memory);
shop_status shop_swallow(shop_cart *cart);
shop *shop_find_new(shop *s);
bool lamp_switch(bool works);
int lamp_error(void);
int lamp_explain(int code, char *buffer, size_t size);
size_t scale_weigh(long grams);
unsigned scale_failed(size_t result);
shop *shop_by_code(int code, int *error);
shop_fault *shop_audit(int code, int *total);
int shop_fault_code(const shop_fault *fault);
const char *shop_fault_text(const shop_fault *fault);
void shop_fault_free(shop_fault *fault);
void shop_sweep(int fail, char **error);
shop_fault *shop_inspect(void (*visit)(void), int code);
void shop_dust(void (*visit)(void), char **error);
shop_receipt shop_tip(void (*visit)(void));
shop_status shop_taste(shop_cart *cart, void (*visit)(void));
int shop_set(int value, char *why, size_t why_size);
shop_line *shop_line_new(int code);
void shop_line_free(shop_line *line);
size_t shop_line_length(const shop_line *line);

shop_cat shop_cat_new(void);
void shop_cat_free(shop_cat cat);
int shop_dog_new(shop_dog *out);
shop_puppy shop_puppy_get(void);
shop_hound shop_hound_get(void);
shop_pointer shop_anything(void);
SHOP_BELL *shop_bell(void);
int shop_purr(shop_cat cat);
int shop_bark(shop_dog dog);
int shop_feed(shop_pet pet);
int shop_hold(shop_pointer anything);
int shop_ring(SHOP_BELL *bell);
int shop_visit(int (*visitor)(shop_cat cat));

typedef struct {
    int (*Measure)(const char *text, int *twice);
    shop_status (*OpenNamed)(const char *name, shop **out);
    void (*Remember)(const void *data);
    int (*Missing)(void);
} shop_table;
const shop_table *shop_get_table(int version);
