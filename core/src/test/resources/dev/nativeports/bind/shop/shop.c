#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct shop { char message[64]; shop_cart *kept; };
struct shop_cart { shop *owner; int left; };
struct shop_fault { int code; };

static int alive, lamp, cat = 1, dog = 2;
const char *shop_motto;

static void *take(size_t bytes) { alive++; return calloc(1, bytes); }
void shop_free(void *memory) { alive -= memory != 0; free(memory); }
int shop_alive(void) { return alive; }

shop_status shop_open(const char *name, shop **out) {
    *out = take(sizeof(shop));
    if (name[0] != '!') return SHOP_OK;
    snprintf((*out)->message, 64, "%s is shut\n", name + 1);
    return SHOP_CLOSED;
}
void shop_close(shop *s) { shop_free(s->kept); shop_free(s); }
const char *shop_message(shop *s) { return s->message; }
const char *shop_strerror(shop_status status) { return status == SHOP_FULL ? "no room" : "something else"; }
shop_status shop_cart_new(shop *s, const char *text, int bytes, shop_cart **out, const char **tail) {
    if (bytes == 0) return SHOP_OK;
    *out = take(sizeof(shop_cart));
    **out = (shop_cart){s, bytes};
    if (tail) *tail = text + 1;
    return SHOP_OK;
}
shop_status shop_cart_free(shop_cart *cart) { int left = cart->left; shop_free(cart); return left == 7 ? SHOP_FULL : SHOP_OK; }
shop *shop_cart_shop(shop_cart *cart) { return cart->owner; }
shop_status shop_cart_next(shop_cart *cart) {
    strcpy(cart->owner->message, "past the end");
    return cart->left-- > 0 ? SHOP_ROW : cart->left == -1 ? SHOP_DONE : SHOP_CLOSED;
}
shop_status shop_cart_peek(shop_cart *cart, int *left) { *left = cart->left; return SHOP_ROW; }
shop_status shop_split(shop *s, shop_cart **first, shop_cart **second, shop_colour *colour, int number) {
    *colour = number;
    shop_cart_new(s, "a", 1, first, 0);
    return shop_cart_new(s, "ab", 2, second, 0);
}
shop_status shop_keep(shop *s, shop_cart *cart, int fail) { if (!fail) s->kept = cart; return fail ? SHOP_FULL : SHOP_OK; }
shop_status shop_numbers(size_t *size, double *real, bool *truth, shop_size *narrow, uint64_t *wide, int pair[2]) {
    *size += 1ULL << 40; *real = 0.5; *truth = true; *narrow = SHOP_HUGE; *wide = -1; pair[0] = 3; pair[1] = 4;
    return SHOP_OK;
}
shop_status shop_sum(const int *numbers, uint8_t count, int64_t *sum) { while (count) *sum += numbers[--count]; return SHOP_OK; }
shop_status shop_dot(const float *x, const float *y, size_t n, float *dot) { while (n--) *dot += x[n] * y[n]; return SHOP_OK; }
shop_status shop_fill(char *buffer, size_t *size) { if (*size < 3) return SHOP_FULL; memcpy(buffer, "abc", *size = 3); return SHOP_OK; }
shop_status shop_bill(int bytes, shop_receipt *receipt) {
    *receipt = (shop_receipt){strcpy(take(200), "paid"), bytes};
    return bytes < 0 ? SHOP_FULL : SHOP_OK;
}
void shop_receipt_clear(shop_receipt *receipt) { shop_free(receipt->text); }
shop_status shop_reserve(void **memory, size_t bytes) { *memory = take(bytes); return SHOP_OK; }
shop_status shop_read(int bytes, void **data, size_t *size) { ((char *)(*data = take(*size = bytes)))[bytes - 1] = 9; return SHOP_OK; }
shop_status shop_each(void (*visit)(void), shop_cart **out) { visit(); return shop_cart_new(0, "a", 1, out, 0); }

size_t shop_size_of(const void *data, size_t size) { return size; }
int shop_count_lines(const shop_line *lines, int count) { return count; }
int shop_count_words(const char *const *words, int count) { return count * 10 + (int)strlen(words[count - 1]); }
char *shop_describe(int number) { errno = ERANGE; char *text = number ? take(200) : 0; if (text) sprintf(text, "n\303\251 %d", number); return text; }
char *shop_scratch(void) { static char scratch[4]; return scratch; }
const unsigned char *shop_sign_text(void) { return (const unsigned char *)"open"; }
const unsigned char *shop_digest(void) { return (const unsigned char *)"\377"; }
const void *shop_blob(int which) { errno = EINTR; return which ? "a\0b" : 0; }
int shop_blob_size(int which) { return which; }
const char *shop_slogan(int length) { static char text[5001]; if (length < 0) return 0; for (int i = 0; i < length; i++) text[i] = 'a' + i % 26; text[length] = 0; return text; }
static int fuse;
void fuse_blow(int code) { errno = EPERM; fuse = code; }
int fuse_state(void) { errno = EBADF; return fuse; }
shop_colour shop_mix(shop_colour colour, int add) { return colour + add; }
shop_level shop_raise(shop_level level) { return level + 1; }
int shop_allow(enum shop_access access) { return access; }
int shop_option(int count, ...) { va_list list; va_start(list, count); count = count ? va_arg(list, int) : va_arg(list, char *)[0]; va_end(list); return count; }
int shop_length(const char *text) { return strlen(text); }
const char *shop_name(void) { return "shop"; }

int till_ring(int code) { return code; }
int till_count(void) { return 6; }
int door_open(int error) { errno = error; return error ? -1 : 3; }
void *door_key(int error) { errno = error; return error ? 0 : &alive; }
char *shop_format(char *buffer, int code) { return buffer; }
shop_status shop_title(char *title, int size) { snprintf(title, size, "%d bytes and no more", size); return SHOP_OK; }
shop_status shop_street(char *street, size_t *size) { *size = sprintf(street, "No. %zu", *size); return SHOP_OK; }
shop *shop_make_new(void (*visit)(void)) { visit(); return take(sizeof(shop)); }
char *shop_sing(void (*visit)(void)) { visit(); return take(1); }
shop_status shop_eat(shop_cart *cart, void (*visit)(void), const char *text) { visit(); shop_free(cart); return SHOP_OK; }
void shop_bury(void *memory) { shop_free(memory); }
void (*shop_freeing)(void *memory) = shop_free;
char *shop_hum(void) { return strcpy(take(3), "mm"); }
uint64_t safe_crack(uint64_t result) { return result; }
shop_status shelf_next(int status, int *item) { *item = 5; return status; }
int crate_label(int result, const char **label, size_t *length) { if (!result) { *label = "teapot"; *length = 3; } return result; }
shop_status shelf_label(int status, const char **label) { if (status == SHOP_ROW) *label = "tea"; return status; }
shop *shop_parse(int code, shop_line *error) { error->code = code; strcpy(error->text, "smudged"); return 0; }
int queue_put(shop_cart *cart, int result, shop_colour *colour) { *colour = result; if (result >= 0) shop_free(cart); return result; }
int lock_turn(int result) { return result; }
int bolt_slide(int result, int error) { errno = error; return result; }
int bell_count(int result) { return result + lamp; }
char *shop_quote(shop *s) { return strcpy(take(9), "nine"); }
void *shop_borrow(shop *s) { return take(9); }
void shop_return(shop *s, void *memory) { s->message[0]++; shop_free(memory); }
shop_status shop_swallow(shop_cart *cart) { shop_free(cart); return SHOP_FULL; }
shop *shop_find_new(shop *s) { return s; }
bool lamp_switch(bool works) { errno = EIO; lamp = 42; return works; }
int lamp_error(void) { int code = lamp; lamp = 0; return code; }
int lamp_explain(int code, char *buffer, size_t size) { return snprintf(buffer, size, "fuse %d", code); }
size_t scale_weigh(long grams) { errno = EDOM; return grams; }
unsigned scale_failed(size_t result) { return result > (size_t)-100; }
shop *shop_by_code(int code, int *error) { *error = code; return code ? 0 : take(sizeof(shop)); }
shop_fault *shop_audit(int code, int *total) { shop_fault *fault = code ? take(200) : 0; if (fault) fault->code = code; *total = 12; return fault; }
int shop_fault_code(const shop_fault *fault) { return fault->code; }
const char *shop_fault_text(const shop_fault *fault) { return "the books differ"; }
void shop_fault_free(shop_fault *fault) { shop_free(fault); }
void shop_sweep(int fail, char **error) { if (fail) *error = strcpy(take(200), "no broom"); }
shop_fault *shop_inspect(void (*visit)(void), int code) { int total; visit(); return shop_audit(code, &total); }
void shop_dust(void (*visit)(void), char **error) { visit(); shop_sweep(1, error); }
shop_receipt shop_tip(void (*visit)(void)) { visit(); return (shop_receipt){take(1), 1}; }
shop_status shop_taste(shop_cart *cart, void (*visit)(void)) { visit(); return SHOP_FULL; }
int shop_set(int value, char *why, size_t why_size) { if (value) snprintf(why, why_size, "%d is too much", value); return value; }
shop_line *shop_line_new(int code) { errno = ENOSPC; shop_line *line = code < 0 ? 0 : take(sizeof *line); if (line) { line->code = code; strcpy(line->text, "torn"); } return line; }
void shop_line_free(shop_line *line) { shop_free(line); }
size_t shop_line_length(const shop_line *line) { return strlen(line->label); }

shop_cat shop_cat_new(void) { int *made = take(4); *made = 1; return made; }
void shop_cat_free(shop_cat c) { shop_free(c); }
int shop_dog_new(shop_dog *out) { *out = &dog; return 0; }
shop_puppy shop_puppy_get(void) { return &dog; }
shop_hound shop_hound_get(void) { return &dog; }
shop_pointer shop_anything(void) { return &cat; }
SHOP_BELL *shop_bell(void) { return &cat; }
int shop_purr(shop_cat c) { return c ? *(int *)c : 0; }
int shop_bark(shop_dog d) { return *(int *)d; }
int shop_feed(shop_pet pet) { return *(int *)pet; }
int shop_hold(shop_pointer anything) { return *(int *)anything; }
int shop_ring(SHOP_BELL *bell) { return *(int *)bell; }
int shop_visit(int (*visitor)(shop_cat)) { return visitor(&cat); }

static int measure(const char *text, int *twice) { *twice = 2 * (text ? strlen(text) : 0); return *twice / 2; }
static void remember(const void *data) {}
const shop_table *shop_get_table(int version) { static const shop_table table = {measure, shop_open, remember, 0}; return version == 2 ? &table : 0; }
