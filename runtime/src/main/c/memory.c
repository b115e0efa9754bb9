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

CALLS(void, Memory, copy)(JNIEnv *env, jclass type, jarray array, jlong offset, jlong address, jlong bytes, jboolean toArray) {
    char *elements = (char *)JNI(env)->GetPrimitiveArrayCritical(env, array, NULL), *memory = (char *)(uintptr_t)address;
    if (elements) {
        memcpy(toArray ? elements + offset : memory, toArray ? memory : elements + offset, (size_t)bytes);
        JNI(env)->ReleasePrimitiveArrayCritical(env, array, elements, toArray ? 0 : JNI_ABORT);
    }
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

CALLS(jlong, Memory, address)(JNIEnv *env, jclass type, jobject buffer) {
    return (jlong)(uintptr_t)JNI(env)->GetDirectBufferAddress(env, buffer);
}

static jfieldID addressField;
static jmethodID deallocatorMethod;
static jclass nativeDeallocator;

/* All three are protected, and so part of JavaCPP's API for subclasses. */
CALLS(void, PointerFields, start)(JNIEnv *env, jclass type, jclass pointer) {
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

CALLS(jboolean, PointerFields, isAllocation)(JNIEnv *env, jclass type, jobject pointer) {
    jobject deallocator = JNI(env)->CallObjectMethod(env, pointer, deallocatorMethod);
    return !JNI(env)->ExceptionCheck(env) && deallocator && JNI(env)->IsInstanceOf(env, deallocator, nativeDeallocator);
}
