/* Code that was compiled for a program takes the C library's variables to lie beside it. These never change, so a copy will do. */
#define COPY __attribute__((visibility("hidden")))

extern void *dlsym(void *library, const char *name);

COPY void *stdin, *stdout, *stderr;
COPY const unsigned char in6addr_any[16] __attribute__((aligned(4))) = {0};
COPY const unsigned char in6addr_loopback[16] __attribute__((aligned(4))) = {[15] = 1};

__attribute__((constructor(101))) static void copy_streams(void) {
    stdin = *(void **) dlsym(0, "stdin");
    stdout = *(void **) dlsym(0, "stdout");
    stderr = *(void **) dlsym(0, "stderr");
}
