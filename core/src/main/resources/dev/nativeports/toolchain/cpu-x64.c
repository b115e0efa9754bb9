/*
 * What __builtin_cpu_supports, __builtin_cpu_is and target_clones read on x64, which zig's run-time library lacks. The names
 * and numbers are an interface that GCC and Clang share. Resolvers call this before relocation ends, so it holds no address.
 */
#define PRIVATE __attribute__((visibility("hidden")))

PRIVATE struct { unsigned vendor, type, subtype, features; } __cpu_model = {0};
PRIVATE unsigned __cpu_features2[3] = {0};

/* The registers of cpuid's leaves. */
enum { C1, D1, B7, C7, D7, A71, D71, AD1, B14, B19, CX1, DX1, BX8, WORDS };

/* The state that the system must save for a feature to be of use. */
enum { ANY, SAVE, YMM, ZMM, TILE, APX, STATES };

static const struct { unsigned char number, word, bit, state; } FEATURES[] = {
    {0, D1, 15}, {1, D1, 23}, {2, C1, 23},              /* cmov mmx popcnt */
    {3, D1, 25}, {4, D1, 26}, {5, C1, 0}, {6, C1, 9},   /* sse sse2 sse3 ssse3 */
    {7, C1, 19}, {8, C1, 20},                           /* sse4.1 sse4.2 */
    {9, C1, 28, YMM}, {10, B7, 5, YMM}, {11, CX1, 6},   /* avx avx2 sse4a */
    {12, CX1, 16, YMM}, {13, CX1, 11, YMM},             /* fma4 xop */
    {14, C1, 12, YMM}, {15, B7, 16, ZMM},               /* fma avx512f */
    {16, B7, 3}, {17, B7, 8}, {18, C1, 25}, {19, C1, 1}, /* bmi bmi2 aes pclmul */
    {20, B7, 31, ZMM}, {21, B7, 30, ZMM},               /* avx512vl avx512bw */
    {22, B7, 17, ZMM}, {23, B7, 28, ZMM},               /* avx512dq avx512cd */
    {24, B7, 27, ZMM}, {25, B7, 26, ZMM},               /* avx512er avx512pf */
    {26, C7, 1, ZMM}, {27, B7, 21, ZMM},                /* avx512vbmi avx512ifma */
    {28, D7, 2, ZMM}, {29, D7, 3, ZMM},                 /* avx5124vnniw avx5124fmaps */
    {30, C7, 14, ZMM}, {31, C7, 6, ZMM},                /* avx512vpopcntdq avx512vbmi2 */
    {32, C7, 8}, {33, C7, 10, YMM},                     /* gfni vpclmulqdq */
    {34, C7, 11, ZMM}, {35, C7, 12, ZMM},               /* avx512vnni avx512bitalg */
    {36, A71, 5, ZMM}, {37, D7, 8, ZMM},                /* avx512bf16 avx512vp2intersect */
    {38, DX1, 31}, {39, DX1, 30}, {40, B7, 19},         /* 3dnow 3dnowp adx */
    {41, CX1, 5}, {42, C7, 25}, {43, B7, 23},           /* abm cldemote clflushopt */
    {44, B7, 24}, {45, BX8, 0}, {46, C1, 13},           /* clwb clzero cmpxchg16b */
    {47, D1, 8}, {48, C7, 29}, {49, C1, 29, YMM},       /* cmpxchg8b enqcmd f16c */
    {50, B7, 0}, {51, D1, 24}, {52, B7, 4},             /* fsgsbase fxsave hle */
    {53, D7, 20}, {54, CX1, 0}, {55, DX1, 29},          /* ibt lahf_lm lm */
    {56, CX1, 15}, {57, CX1, 5}, {58, C1, 22},          /* lwp lzcnt movbe */
    {59, C7, 28}, {60, C7, 27}, {61, CX1, 29},          /* movdir64b movdiri mwaitx */
    {62, C1, 27}, {63, D7, 18}, {64, C7, 4},            /* osxsave pconfig pku */
    {65, C7, 0}, {66, CX1, 8}, {67, B14, 4},            /* prefetchwt1 prfchw ptwrite */
    {68, C7, 22}, {69, C1, 30}, {70, B7, 18},           /* rdpid rdrnd rdseed */
    {71, B7, 11}, {72, D7, 14}, {73, B7, 2},            /* rtm serialize sgx */
    {74, B7, 29}, {75, C7, 7}, {76, CX1, 21},           /* sha shstk tbm */
    {77, D7, 16}, {78, C7, 9, YMM}, {79, C7, 5},        /* tsxldtrk vaes waitpkg */
    {80, BX8, 9}, {81, C1, 26}, {82, AD1, 1, SAVE},     /* wbnoinvd xsave xsavec */
    {83, AD1, 0, SAVE}, {84, AD1, 3, SAVE},             /* xsaveopt xsaves */
    {85, D7, 24, TILE}, {86, D7, 25, TILE},             /* amx-tile amx-int8 */
    {87, D7, 22, TILE}, {88, D7, 5}, {89, A71, 22},     /* amx-bf16 uintr hreset */
    {90, C7, 23}, {91, B19, 0}, {92, B19, 2},           /* kl aeskle widekl */
    {93, A71, 4, YMM}, {94, D7, 23, ZMM},               /* avxvnni avx512fp16 */
    {99, A71, 23, YMM}, {100, D71, 4, YMM},             /* avxifma avxvnniint8 */
    {101, D71, 5, YMM}, {102, A71, 7},                  /* avxneconvert cmpccxadd */
    {103, A71, 21, TILE}, {104, D71, 14},               /* amx-fp16 prefetchi */
    {105, A71, 3}, {106, D71, 8, TILE},                 /* raoint amx-complex */
    {107, D71, 10, YMM}, {108, A71, 1, YMM},            /* avxvnniint16 sm3 */
    {109, A71, 0, YMM}, {110, A71, 2, YMM},             /* sha512 sm4 */
    {111, D71, 21, APX}, {112, D71, 15},                /* apxf usermsr */
    {113, D71, 19, ZMM}, {114, D71, 19, ZMM},           /* avx10.1-256 avx10.1-512 */
    {117, A71, 31},                                     /* movrs */
};

enum { BASELINE = 95, AVX10_1 = 113, AVX10_2 = 115, END = 255 };

/* What x86-64 and each of its levels v2 to v4 adds. */
static const unsigned char LEVELS[4][9] = {
    {4, 55, END}, {2, 5, 6, 7, 8, 46, 54, END}, {9, 10, 14, 16, 17, 49, 57, 58, END}, {15, 20, 21, 22, 23, END}};

enum { INTEL = 1, AMD, OTHER };

/* The first row that has the family and the model counts, unless the processor lacks its feature. */
static const struct { unsigned char vendor, family, first, last, type, subtype, feature; } MODELS[] = {
    {INTEL, 6, 0x1c, 0x1c, 1}, {INTEL, 6, 0x26, 0x27, 1}, {INTEL, 6, 0x35, 0x36, 1},       /* bonnell */
    {INTEL, 6, 0x0f, 0x0f, 2}, {INTEL, 6, 0x16, 0x17, 2}, {INTEL, 6, 0x1d, 0x1d, 2},       /* core2 */
    {INTEL, 6, 0x1a, 0x1a, 3, 1}, {INTEL, 6, 0x1e, 0x1f, 3, 1}, {INTEL, 6, 0x2e, 0x2e, 3, 1}, /* nehalem */
    {INTEL, 6, 0x25, 0x25, 3, 2}, {INTEL, 6, 0x2c, 0x2c, 3, 2}, {INTEL, 6, 0x2f, 0x2f, 3, 2}, /* westmere */
    {INTEL, 6, 0x2a, 0x2a, 3, 3}, {INTEL, 6, 0x2d, 0x2d, 3, 3},                            /* sandybridge */
    {INTEL, 6, 0x3a, 0x3a, 3, 12}, {INTEL, 6, 0x3e, 0x3e, 3, 12},                          /* ivybridge */
    {INTEL, 6, 0x3c, 0x3c, 3, 13}, {INTEL, 6, 0x3f, 0x3f, 3, 13}, {INTEL, 6, 0x45, 0x46, 3, 13}, /* haswell */
    {INTEL, 6, 0x3d, 0x3d, 3, 14}, {INTEL, 6, 0x47, 0x47, 3, 14},                          /* broadwell */
    {INTEL, 6, 0x4f, 0x4f, 3, 14}, {INTEL, 6, 0x56, 0x56, 3, 14},
    {INTEL, 6, 0x4e, 0x4e, 3, 15}, {INTEL, 6, 0x5e, 0x5e, 3, 15}, {INTEL, 6, 0x8e, 0x8e, 3, 15}, /* skylake */
    {INTEL, 6, 0x9e, 0x9e, 3, 15}, {INTEL, 6, 0xa5, 0xa6, 3, 15},
    {INTEL, 6, 0x55, 0x55, 3, 23, 36}, {INTEL, 6, 0x55, 0x55, 3, 21, 34},                  /* cooperlake cascadelake */
    {INTEL, 6, 0x55, 0x55, 3, 16}, {INTEL, 6, 0x66, 0x66, 3, 17},                          /* skylake-avx512 cannonlake */
    {INTEL, 6, 0x7d, 0x7e, 3, 18}, {INTEL, 6, 0x9d, 0x9d, 3, 18},                          /* icelake-client */
    {INTEL, 6, 0x6a, 0x6a, 3, 19}, {INTEL, 6, 0x6c, 0x6c, 3, 19},                          /* icelake-server */
    {INTEL, 6, 0x8c, 0x8d, 3, 22}, {INTEL, 6, 0xa7, 0xa7, 3, 27},                          /* tigerlake rocketlake */
    {INTEL, 6, 0x8f, 0x8f, 3, 24}, {INTEL, 6, 0xcf, 0xcf, 3, 24},                          /* sapphirerapids */
    {INTEL, 6, 0x97, 0x97, 3, 25}, {INTEL, 6, 0x9a, 0x9a, 3, 25}, {INTEL, 6, 0xaa, 0xaa, 3, 25}, /* alderlake */
    {INTEL, 6, 0xac, 0xac, 3, 25}, {INTEL, 6, 0xb7, 0xb7, 3, 25}, {INTEL, 6, 0xba, 0xba, 3, 25},
    {INTEL, 6, 0xbe, 0xbf, 3, 25},
    {INTEL, 6, 0xad, 0xad, 3, 30}, {INTEL, 6, 0xae, 0xae, 3, 31},                          /* graniterapids, -d */
    {INTEL, 6, 0xb5, 0xb5, 3, 32}, {INTEL, 6, 0xc5, 0xc5, 3, 32},                          /* arrowlake */
    {INTEL, 6, 0xbd, 0xbd, 3, 33}, {INTEL, 6, 0xc6, 0xc6, 3, 33},                          /* arrowlake-s */
    {INTEL, 6, 0xcc, 0xcc, 3, 34}, {INTEL, 19, 0x01, 0x01, 3, 38},                         /* pantherlake diamondrapids */
    {INTEL, 6, 0x37, 0x37, 6}, {INTEL, 6, 0x4a, 0x4a, 6}, {INTEL, 6, 0x4c, 0x4d, 6},       /* silvermont */
    {INTEL, 6, 0x5a, 0x5a, 6}, {INTEL, 6, 0x5d, 0x5d, 6},
    {INTEL, 6, 0x57, 0x57, 7}, {INTEL, 6, 0x85, 0x85, 11},                                 /* knl knm */
    {INTEL, 6, 0x5c, 0x5c, 12}, {INTEL, 6, 0x5f, 0x5f, 12}, {INTEL, 6, 0x7a, 0x7a, 13},    /* goldmont, -plus */
    {INTEL, 6, 0x86, 0x86, 14}, {INTEL, 6, 0x8a, 0x8a, 14}, {INTEL, 6, 0x96, 0x96, 14},    /* tremont */
    {INTEL, 6, 0x9c, 0x9c, 14},
    {INTEL, 6, 0xaf, 0xaf, 17}, {INTEL, 6, 0xb6, 0xb6, 18}, {INTEL, 6, 0xdd, 0xdd, 19},    /* sierraforest grandridge clearwaterforest */
    {AMD, 0x10, 2, 2, 4, 4}, {AMD, 0x10, 4, 4, 4, 5}, {AMD, 0x10, 8, 8, 4, 6},             /* barcelona shanghai istanbul */
    {AMD, 0x10, 0, 0xff, 4}, {AMD, 0x14, 0, 0xff, 8}, {AMD, 0x16, 0, 0xff, 9},             /* amdfam10h btver1 btver2 */
    {AMD, 0x15, 2, 2, 5, 8}, {AMD, 0x15, 0, 0x0f, 5, 7}, {AMD, 0x15, 0x10, 0x2f, 5, 8},    /* bdver1 bdver2 */
    {AMD, 0x15, 0x30, 0x4f, 5, 9}, {AMD, 0x15, 0x50, 0xff, 5, 10},                         /* bdver3 bdver4 */
    {AMD, 0x17, 0, 0x2f, 10, 11}, {AMD, 0x17, 0x30, 0xff, 10, 20},                         /* znver1 znver2 */
    {AMD, 0x19, 0x10, 0x1f, 15, 29}, {AMD, 0x19, 0x60, 0xaf, 15, 29},                      /* znver4 */
    {AMD, 0x19, 0, 0xff, 15, 26}, {AMD, 0x1a, 0, 0xff, 20, 36},                            /* znver3 znver5 */
};

struct registers { unsigned a, b, c, d; };

static struct registers cpuid(unsigned leaf, unsigned part) {
    struct registers r;
    __asm__ volatile("cpuid" : "=a"(r.a), "=b"(r.b), "=c"(r.c), "=d"(r.d) : "a"(leaf), "c"(part));
    return r;
}

/* Zeros for a leaf that the processor lacks. */
static struct registers ask(unsigned leaf, unsigned part) {
    return cpuid(leaf & 0x80000000u, 0).a >= leaf ? cpuid(leaf, part) : (struct registers){0};
}

static unsigned *word_of(unsigned feature) { return feature < 32 ? &__cpu_model.features : &__cpu_features2[feature / 32 - 1]; }
static int has(unsigned feature) { return *word_of(feature) >> feature % 32 & 1; }
static void set(unsigned feature) { *word_of(feature) |= 1u << feature % 32; }

static void find_features(struct registers one) {
    struct registers seven = ask(7, 0), more = seven.a ? cpuid(7, 1) : (struct registers){0}, extended = ask(0x80000001u, 0);
    unsigned words[WORDS] = {one.c, one.d, seven.b, seven.c, seven.d, more.a, more.d, ask(0xd, 1).a, ask(0x14, 0).b,
                             ask(0x19, 0).b, extended.c, extended.d, ask(0x80000008u, 0).b};
    unsigned saved = 0, unused;
    if (one.c >> 27 & 1) __asm__ volatile("xgetbv" : "=a"(saved), "=d"(unused) : "c"(0));
#ifdef __APPLE__
    /* macOS starts to save AVX-512's registers when a thread first uses them. */
    saved |= 0xe0;
#endif
    static const unsigned NEEDED[STATES] = {0, 1, 6, 0xe6, 3 << 17, 1 << 19};
    for (unsigned i = 0; i < sizeof FEATURES / sizeof *FEATURES; i++) {
        unsigned needed = NEEDED[FEATURES[i].state];
        if (words[FEATURES[i].word] >> FEATURES[i].bit & 1 && (saved & needed) == needed) set(FEATURES[i].number);
    }
    if (has(AVX10_1) && (ask(0x24, 0).b & 0xff) >= 2) set(AVX10_2), set(AVX10_2 + 1);
    for (unsigned level = 0; level < 4; level++) {
        for (const unsigned char *feature = LEVELS[level]; *feature != END; feature++) {
            if (!has(*feature)) return;
        }
        set(BASELINE + level);
    }
}

static void find_model(unsigned vendor, unsigned signature) {
    unsigned family = signature >> 8 & 0xf, model = signature >> 4 & 0xf;
    if (family == 6 || family == 15) model |= signature >> 12 & 0xf0;
    if (family == 15) family += signature >> 20 & 0xff;
    for (unsigned i = 0; i < sizeof MODELS / sizeof *MODELS; i++) {
        if (MODELS[i].vendor == vendor && MODELS[i].family == family && model >= MODELS[i].first && model <= MODELS[i].last
                && has(MODELS[i].feature)) {
            __cpu_model.type = MODELS[i].type;
            __cpu_model.subtype = MODELS[i].subtype;
            return;
        }
    }
}

PRIVATE __attribute__((constructor(101))) int __cpu_indicator_init(void) {
    if (!__cpu_model.vendor) {
        /* These are the first letters of GenuineIntel and AuthenticAMD. */
        unsigned name = cpuid(0, 0).b, vendor = name == 0x756e6547 ? INTEL : name == 0x68747541 ? AMD : OTHER;
        struct registers one = cpuid(1, 0);
        find_features(one);
        find_model(vendor, one.a);
        __cpu_model.vendor = vendor;
    }
    return 0;
}
