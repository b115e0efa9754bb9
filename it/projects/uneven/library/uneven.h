/* A library whose interface differs between platforms in each way that real ones do. */
#define UNEVEN_SAME 7

#ifdef _WIN32
#ifdef uneven_EXPORTS
#define UNEVEN_API __declspec(dllexport)
#else
#define UNEVEN_API __declspec(dllimport)
#endif
#define UNEVEN_SYSTEM 2
#define UNEVEN_SCALE 2.5
#define UNEVEN_NAME "windows"
typedef unsigned short uneven_mode;
typedef void *uneven_handle;
typedef struct uneven_section { char words[40]; int depth; } uneven_section;
typedef uneven_section uneven_lock;
UNEVEN_API int uneven_only_windows(void);
#else
#define UNEVEN_API
#define UNEVEN_SYSTEM 1
#define UNEVEN_SCALE 1
#define UNEVEN_NAME "unix"
typedef int uneven_mode;
typedef int uneven_handle;
typedef struct uneven_mutex { int depth; } uneven_mutex;
typedef uneven_mutex uneven_lock;
int uneven_only_unix(void);
#endif

typedef enum {
    UNEVEN_FILE,
#ifdef _WIN32
    UNEVEN_CONSOLE,
#endif
    UNEVEN_PIPE
} uneven_kind;

#define UNEVEN_LONGEST (~0UL >> 1)
#define UNEVEN_ALL (~0UL)

typedef struct { long size; uneven_mode mode; } uneven_stat;
typedef long (*uneven_visitor)(long);

UNEVEN_API extern int uneven_calls;
UNEVEN_API unsigned long uneven_complement(unsigned long value);
UNEVEN_API uneven_mode uneven_widest_mode(void);
UNEVEN_API uneven_handle uneven_no_handle(void);
UNEVEN_API long uneven_visit(uneven_visitor visitor, const uneven_stat *stat);
UNEVEN_API int uneven_sum(int count, ...);
UNEVEN_API void uneven_fail(const char *text);
UNEVEN_API int uneven_classify(int number, uneven_kind *kind, unsigned long *longest);
static inline int uneven_one_and_two(void) { return uneven_sum(2, 1, 2); }
