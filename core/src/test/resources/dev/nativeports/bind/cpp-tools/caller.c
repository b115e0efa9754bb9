/* Opens libraries one by one, as the runtime does, and prints the last one's report. */
#include <stdio.h>
#ifdef _WIN32
#include <windows.h>
#define dlopen(name, mode) LoadLibraryA(name)
#define dlsym GetProcAddress
#define dlerror() "it does not load"
#else
#include <dlfcn.h>
#endif

int main(int count, char **files) {
    void *library = 0;
    for (int i = 1; i < count; i++) {
        if (!(library = dlopen(files[i], RTLD_NOW | RTLD_LOCAL))) {
            printf("%s: %s\n", files[i], dlerror());
            return 1;
        }
    }
    fputs(((const char *(*)(void))dlsym(library, "Java_Demo_report"))(), stdout);
    return 0;
}
