/*
 * What __builtin_cpu_supports and target_clones read on arm64, which zig's run-time library lacks. The names and numbers are
 * an interface that GCC and Clang share. Resolvers call this before relocation ends, so it holds no address.
 */
#define PRIVATE __attribute__((visibility("hidden")))

PRIVATE unsigned long long __aarch64_cpu_features = 0;

enum { FP = 8, SIMD = 9, KNOWN = 63, SECOND = 64 };

/*
 * How each system tells of a feature: Linux by a bit of AT_HWCAP or of the second such word, Windows by a number, and
 * macOS by the end of a name that starts with hw.optional.arm.FEAT_.
 */
static const struct { unsigned char number, on_linux, on_windows; char on_macos[12]; } FEATURES[] = {
    {0, SECOND + 16},                     /* rng */
    {1, 27, 0, "FlagM"},
    {2, SECOND + 7, 0, "FlagM2"},
    {3, 23, 0, "FHM"},
    {4, 20, 43, "DotProd"},
    {5, 19},                              /* sm4 */
    {6, 12, 0, "RDM"},
    {7, 8, 34, "LSE"},
    {FP, 0},
    {SIMD, 1},
    {10, 7, 31, "CRC32"},
    {12, 6, 30, "SHA256"},
    {13, 17, 0, "SHA3"},
    {15, 4, 30, "PMULL"},
    {16, 9, 0, "FP16"},
    {17, 24, 0, "DIT"},
    {18, 16, 0, "DPB"},
    {19, SECOND + 0, 0, "DPB2"},
    {20, 13, 44, "JSCVT"},
    {21, 14, 0, "FCMA"},
    {22, 15, 45, "LRCPC"},
    {23, 26, 0, "LRCPC2"},
    {24, SECOND + 8, 0, "FRINTTS"},
    {26, SECOND + 13, 0, "I8MM"},
    {27, SECOND + 14, 0, "BF16"},
    {30, 22},                             /* sve */
    {34, SECOND + 10},                    /* f32mm */
    {35, SECOND + 11},                    /* f64mm */
    {36, SECOND + 1},                     /* sve2 */
    {38, SECOND + 3},                     /* sve2-aes */
    {39, SECOND + 4},                     /* sve2-bitperm */
    {40, SECOND + 5},                     /* sve2-sha3 */
    {41, SECOND + 6},                     /* sve2-sm4 */
    {42, SECOND + 23, 0, "SME"},
    {44, SECOND + 18},                    /* memtag */
    {46, 29, 0, "SB"},
    {49, 28, 0, "SSBS"},
    {50, SECOND + 17, 0, "BTI"},
    {54, SECOND + 31, 0, "WFxT"},
    {55, SECOND + 25, 0, "SME_F64F64"},
    {56, SECOND + 24, 0, "SME_I16I64"},
    {57, SECOND + 37, 0, "SME2"},
    {58, SECOND + 46},                    /* rcpc3 */
    {59, SECOND + 43},                    /* mops */
};

#if defined(__APPLE__)
int sysctlbyname(const char *name, void *value, unsigned long *size, void *replacement, unsigned long replacement_size);

static int is_on(const char *name) {
    int value = 0;
    unsigned long size = sizeof value;
    return sysctlbyname(name, &value, &size, 0, 0) == 0 && value;
}

static int has(unsigned row, const unsigned long long *words) {
    char name[40] = "hw.optional.arm.FEAT_";
    __builtin_memcpy(name + sizeof "hw.optional.arm.FEAT_" - 1, FEATURES[row].on_macos, sizeof FEATURES[row].on_macos);
    /* Older systems know CRC32 by another name. */
    return is_on(name) || (FEATURES[row].number == 10 && is_on("hw.optional.armv8_crc32"));
}
#elif defined(_WIN32)
__declspec(dllimport) int IsProcessorFeaturePresent(unsigned long feature);

static int has(unsigned row, const unsigned long long *words) {
    return FEATURES[row].on_windows && IsProcessorFeaturePresent(FEATURES[row].on_windows);
}
#else
unsigned long getauxval(unsigned long type);

static int has(unsigned row, const unsigned long long *words) {
    return words[FEATURES[row].on_linux / SECOND] >> FEATURES[row].on_linux % SECOND & 1;
}
#endif

static void find(unsigned long long first, unsigned long long second) {
    unsigned long long words[] = {first, second}, found = 1ull << KNOWN | 1 << FP | 1 << SIMD;
    for (unsigned row = 0; row < sizeof FEATURES / sizeof *FEATURES; row++) {
        found |= (unsigned long long)has(row, words) << FEATURES[row].number;
    }
    __aarch64_cpu_features = found;
}

/* glibc gives a resolver the first word. From 2.30 on it sets bit 62 there, and also gives a size and both words. */
PRIVATE void __init_cpu_features_resolver(unsigned long long first, const unsigned long long *more) {
    if (!__aarch64_cpu_features) {
#ifdef __linux__
        find(first, first >> 62 & 1 ? more[2] : 0);
#else
        find(0, 0);
#endif
    }
}

PRIVATE __attribute__((constructor(101))) void __init_cpu_features(void) {
#ifdef __linux__
    find(getauxval(16), getauxval(26));
#else
    find(0, 0);
#endif
}
