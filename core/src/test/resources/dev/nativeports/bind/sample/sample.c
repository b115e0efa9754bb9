#include "sample.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

struct sample_session { char name[32]; };
struct sample_session sample_shared = { "shared" };
int sample_counter = 5;
const char sample_banner[] = "banner";

int sample_open(const char* name, sample_handle* out) {
    *out = calloc(1, sizeof **out);
    return snprintf((*out)->name, sizeof (*out)->name, "%s", name);
}
const char* sample_name(sample_handle session) { return session ? session->name : NULL; }
void sample_scale(int* values, size_t count, int by) { while (count--) values[count] *= by; }
long sample_narrow(unsigned char a, signed char b, unsigned short c, bool d) { return a + b + c + d + sample_counter; }
struct sample_point sample_move(struct sample_point from, float by) { return (struct sample_point){ from.x + 1, from.y + by }; }
double _Complex sample_square(double _Complex z) { return z * z; }
enum sample_large sample_widest(void) { return SAMPLE_LARGE; }
int sample_describe(const sample_record* r, char* text, size_t size) {
    return snprintf(text, size, "%c %u %d %d %d %.2f %d %d %s %d %x %d %s %ld %d", r->tag, r->flag, r->level, r->small, r->class,
                    (double)r->precise, r->position, r->grid[1][2], r->name, r->corners[1].x, r->whole, (int)r->kind.remote.key,
                    r->words[1], (long)r->when.tv_sec, r->hook((sample_record*)r, 2));
}
int sample_print(char* text, size_t size, const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = sample_vprint(text, size, format, arguments);
    va_end(arguments);
    return length;
}
int sample_vprint(char* text, size_t size, const char* format, va_list arguments) { return vsnprintf(text, size, format, arguments); }
int sample_renamed_v2(void) { return 2; }
int sample_labelled(void) { return 9; }
int sample_private(void) { return 0; }
int sample_start_(sample_handle session, int version) { return session ? version : 0; }

int sample_visit(sample_visitor* visitor, int times) {
    int sum = 0;
    for (int i = 0; i < times; i++) sum += visitor(i);
    return sum;
}
struct visit { sample_visitor* visitor; int value; };
static void* run(void* argument) {
    struct visit* visit = argument;
    visit->value = visit->visitor(visit->value);
    return NULL;
}
int sample_visit_on_thread(sample_visitor* visitor, int value) {
    struct visit visit = { visitor, value };
    pthread_t thread;
    pthread_create(&thread, NULL, run, &visit);
    pthread_join(thread, NULL);
    return visit.value;
}
double sample_mix(sample_mixer mixer) {
    struct sample_point p = mixer((struct sample_point){ 1, 0.5 }, 0.25f, -2, 3, 0.125, 4, 5, 6, 7, 8, 9, "text");
    return p.x + p.y;
}
double sample_apply(double (*function)(double), double value) { return function(value); }
static int negate(int value) { return -value; }
sample_visitor* sample_negator(void) { return negate; }
