#include <stddef.h>

typedef void (*mem_cb)(void);
typedef struct { const char *start; const char *end; } mem_span;
typedef struct mem_node { const char *text; struct mem_node *next; mem_span span; const char *more[2]; } mem_node;
typedef struct mem_handle mem_handle;

enum { MEM_COPY = 1, MEM_OTHER = 2 };

void mem_copy(void *to, const void *from, int n, mem_cb meanwhile);
long mem_parse(const char *text, char **end);
void mem_split(const char *text, char **parts);
char *mem_after(const char *text, int skip);
mem_span mem_word(const char *text);
void mem_word_into(const char *text, mem_node *node);
const char *mem_first(const mem_node *node);
void mem_assign(mem_node *to, const mem_node *from);
mem_node *mem_same(mem_node *node);
char *mem_resume(char **saved);
int mem_distance(const char *start, const char *end);
extern const char *mem_last;

int mem_path(const char *path, int flags);
int mem_sized(const char *text, int textLength);
int mem_all(const char **texts, int count);
int mem_print(const char *format, ...);
int mem_pack(const char *fmt, ...);

void mem_keep(const char *text);
void mem_keep_unless(const char *text, int flags);
void mem_set(int option, ...);

void mem_open(mem_handle **handle);
void mem_touch(mem_handle **handle);
void mem_on_close(mem_cb closing);
void mem_close(mem_handle *handle);
int mem_finish(mem_handle *handle, int how);
int mem_try_close(mem_handle *handle, int error);
int mem_live(void);
