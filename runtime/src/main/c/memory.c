/* The native methods of Memory and PointerFields. */

CALLS(jint, Memory, addressBytes)(JNIEnv *env, jclass type) {
    return sizeof(void *);
}

CALLS(jlong, Memory, allocate)(JNIEnv *env, jclass type, jlong bytes) {
    char *memory = (unsigned long long)bytes < SIZE_MAX ? (char *)malloc((size_t)bytes + 1) : NULL;
    if (memory) memory[bytes] = 0;
    return (jlong)(uintptr_t)memory;
}

CALLS(void, Memory, free)(JNIEnv *env, jclass type, jlong address) {
    free((void *)(uintptr_t)address);
}

/* Holding the array still would be no quicker, and before JDK 25 it can keep the collector from other threads that need it. */
#define COPY(Type, type) \
    if (toArray) JNI(env)->Set##Type##ArrayRegion(env, (type##Array)array, from, count, (type *)(uintptr_t)address); \
    else JNI(env)->Get##Type##ArrayRegion(env, (type##Array)array, from, count, (type *)(uintptr_t)address); \
    break;

CALLS(void, Memory, copy)(JNIEnv *env, jclass type, jarray array, jchar kind, jint from, jint count, jlong address, jboolean toArray) {
    switch (kind) {
    case 'B': COPY(Byte, jbyte)
    case 'S': COPY(Short, jshort)
    case 'I': COPY(Int, jint)
    case 'J': COPY(Long, jlong)
    case 'F': COPY(Float, jfloat)
    default: COPY(Double, jdouble)
    }
}

CALLS(jlong, Memory, textLength)(JNIEnv *env, jclass type, jlong address) {
    return (jlong)strlen((const char *)(uintptr_t)address);
}

CALLS(void, Memory, move)(JNIEnv *env, jclass type, jlong to, jlong from, jlong bytes) {
    memmove((void *)(uintptr_t)to, (void *)(uintptr_t)from, (size_t)bytes);
}

CALLS(jlong, Memory, find)(JNIEnv *env, jclass type, jlong start, jlong end, jlong low, jlong high) {
    for (uintptr_t at = (uintptr_t)start, word; at + sizeof word <= (uintptr_t)end; at += sizeof word) {
        memcpy(&word, (void *)at, sizeof word);
        if (word - (uintptr_t)low <= (uintptr_t)(high - low)) return (jlong)at;
    }
    return 0;
}

/* A member of a packed struct may lie anywhere. Compilers make each of these copies one instruction. */
#define GET(type) { type value; memcpy(&value, (void *)(uintptr_t)address, sizeof value); return value; }
#define PUT(type) { type narrow = (type)value; memcpy((void *)(uintptr_t)address, &narrow, sizeof narrow); }

CALLS(jlong, Memory, get)(JNIEnv *env, jclass type, jlong address, jint bytes) {
    if (bytes == 8) GET(jlong) else if (bytes == 4) GET(jint) else if (bytes == 2) GET(jshort) else GET(jbyte)
}

CALLS(void, Memory, put)(JNIEnv *env, jclass type, jlong address, jint bytes, jlong value) {
    if (bytes == 8) PUT(jlong) else if (bytes == 4) PUT(jint) else if (bytes == 2) PUT(jshort) else PUT(jbyte)
}

/* Sets each bit of a blank struct in turn, and sees what the getter makes of it. */
CALLS(jlong, Memory, findBits)(JNIEnv *env, jclass type, jlong getter, jint bytes) {
    long long (*get)(void *) = (long long (*)(void *))(uintptr_t)getter;
    unsigned char *blank = (unsigned char *)calloc((size_t)bytes, 1);
    jlong place = 0, first = -1;
    for (jint at = 0; blank && at < bytes; blank[at++] = 0) {
        blank[at] = 0xFF;
        if (!get(blank)) continue;
        if (first < 0) first = at;
        for (int bit = 0; bit < 8; bit++) {
            blank[at] = (unsigned char)(1 << bit);
            long long value = get(blank);
            place += value != 0;
            if (value & 1) place |= bit << 8 | (at > first) << 12 | first << 16;
            if (value < 0) place |= 1 << 11;
        }
    }
    free(blank);
    return place;
}

/* The buffer of a MemorySegment keeps its address when its Arena is closed. Only the JDK's own check can tell without touching it. */
CALLS(jlong, Memory, address)(JNIEnv *env, jclass type, jobject buffer) {
    static jfieldID segment;
    static jmethodID check;
    static volatile int known;
    if (!known) {
        static const char *const kinds[] = {"Ljava/lang/foreign/MemorySegment;", "Ljdk/internal/access/foreign/MemorySegmentProxy;"};
        static const char *const checks[] = {"checkSession", "checkScope"};
        jclass owner = JNI(env)->FindClass(env, "java/nio/Buffer");
        for (int i = 0; i < 2 && !check; i++) {
            jfieldID field = JNI(env)->GetFieldID(env, owner, "segment", kinds[i]);
            if (field) segment = field, check = JNI(env)->GetMethodID(env, owner, checks[i], "()V");
            JNI(env)->ExceptionClear(env);
        }
        known = 1;
    }
    if (check && segment && JNI(env)->GetObjectField(env, buffer, segment)) {
        JNI(env)->CallVoidMethod(env, buffer, check);
        if (JNI(env)->ExceptionCheck(env)) return 0;
    }
    return (jlong)(uintptr_t)JNI(env)->GetDirectBufferAddress(env, buffer);
}

/* Java tells the array and the offset only of a buffer that is writable. */
CALLS(jobject, Memory, writable)(JNIEnv *env, jclass type, jobject duplicate) {
    jfieldID readOnly = JNI(env)->GetFieldID(env, JNI(env)->GetObjectClass(env, duplicate), "isReadOnly", "Z");
    if (readOnly) JNI(env)->SetBooleanField(env, duplicate, readOnly, JNI_FALSE);
    JNI(env)->ExceptionClear(env);
    return duplicate;
}

/* The JDK keeps a direct buffer's owner in this field, and passes it on to slices and views. JNI's buffers have none. */
CALLS(jobject, Memory, attach)(JNIEnv *env, jclass type, jobject direct, jobject owners) {
    static jfieldID attachment;
    if (direct && !attachment) attachment = JNI(env)->GetFieldID(env, JNI(env)->GetObjectClass(env, direct), "att", "Ljava/lang/Object;");
    JNI(env)->ExceptionClear(env);
    if (direct && attachment) JNI(env)->SetObjectField(env, direct, attachment, owners);
    return direct;
}

static jfieldID addressField, deallocatorField;
static jmethodID deallocatorMethod;
static jclass nativeDeallocator;

/* All but the deallocator's field are protected, and so part of JavaCPP's API for subclasses. */
CALLS(void, PointerFields, start)(JNIEnv *env, jclass type, jclass pointer) {
    deallocatorField = JNI(env)->GetFieldID(env, pointer, "deallocator", "Lorg/bytedeco/javacpp/Pointer$Deallocator;");
    JNI(env)->ExceptionClear(env);
    addressField = JNI(env)->GetFieldID(env, pointer, "address", "J");
    if (!addressField) return;
    deallocatorMethod = JNI(env)->GetMethodID(env, pointer, "deallocator", "()Lorg/bytedeco/javacpp/Pointer$Deallocator;");
    if (!deallocatorMethod) return;
    jclass found = JNI(env)->FindClass(env, "org/bytedeco/javacpp/Pointer$NativeDeallocator");
    if (found) nativeDeallocator = (jclass)JNI(env)->NewWeakGlobalRef(env, found);
}

CALLS(void, PointerFields, putAddress)(JNIEnv *env, jclass type, jobject pointer, jlong address) {
    JNI(env)->SetLongField(env, pointer, addressField, address);
}

CALLS(jboolean, PointerFields, setDeallocator)(JNIEnv *env, jclass type, jobject pointer, jobject deallocator) {
    if (deallocatorField) JNI(env)->SetObjectField(env, pointer, deallocatorField, deallocator);
    return deallocatorField != NULL;
}

CALLS(void, PointerFields, copyDeallocator)(JNIEnv *env, jclass type, jobject from, jobject to) {
    if (deallocatorField) JNI(env)->SetObjectField(env, to, deallocatorField, JNI(env)->GetObjectField(env, from, deallocatorField));
}

CALLS(jboolean, PointerFields, isAllocation)(JNIEnv *env, jclass type, jobject pointer) {
    jobject deallocator = JNI(env)->CallObjectMethod(env, pointer, deallocatorMethod);
    return !JNI(env)->ExceptionCheck(env) && deallocator && JNI(env)->IsInstanceOf(env, deallocator, nativeDeallocator);
}
