/* The native methods of JavaCppInternals. Each does nothing where the member that it needs is missing. */

#define INTERNALS(type, name) EXPORT type JNICALL Java_nativeports_runtime_internal_JavaCppInternals_##name

static jfieldID staticField(JNIEnv *env, jclass owner, const char *name, const char *signature) {
    jfieldID field = JNI(env)->GetStaticFieldID(env, owner, name, signature);
    JNI(env)->ExceptionClear(env);
    return field;
}

static jobject staticObject(JNIEnv *env, jclass owner, const char *name, const char *signature) {
    jfieldID field = staticField(env, owner, name, signature);
    return field ? JNI(env)->GetStaticObjectField(env, owner, field) : NULL;
}

INTERNALS(jobject, foundLibraries)(JNIEnv *env, jclass type, jclass loader) {
    return staticObject(env, loader, "foundLibraries", "Ljava/util/Map;");
}

INTERNALS(void, setFoundLibraries)(JNIEnv *env, jclass type, jclass loader, jobject found) {
    jfieldID field = staticField(env, loader, "foundLibraries", "Ljava/util/Map;");
    if (field) JNI(env)->SetStaticObjectField(env, loader, field, found);
}

INTERNALS(jobject, memberOffsets)(JNIEnv *env, jclass type, jclass loader) {
    return staticObject(env, loader, "memberOffsets", "Ljava/util/WeakHashMap;");
}

INTERNALS(void, setMemberOffsets)(JNIEnv *env, jclass type, jclass loader, jobject offsets) {
    jfieldID field = staticField(env, loader, "memberOffsets", "Ljava/util/WeakHashMap;");
    if (field) JNI(env)->SetStaticObjectField(env, loader, field, offsets);
}

INTERNALS(void, putMemberOffset)(JNIEnv *env, jclass type, jclass loader, jclass owner, jstring member, jint offset) {
    jmethodID method = JNI(env)->GetStaticMethodID(env, loader, "putMemberOffset", "(Ljava/lang/Class;Ljava/lang/String;I)V");
    if (method) JNI(env)->CallStaticVoidMethod(env, loader, method, owner, member, offset);
    else JNI(env)->ExceptionClear(env);
}

INTERNALS(void, clearThreadContext)(JNIEnv *env, jclass type, jclass pointer) {
    jobject thread = staticObject(env, pointer, "deallocatorThread", "Ljava/lang/Thread;");
    if (!thread) return;
    jfieldID field = JNI(env)->GetFieldID(env, JNI(env)->GetObjectClass(env, thread), "inheritedAccessControlContext",
                                          "Ljava/security/AccessControlContext;");
    if (field) JNI(env)->SetObjectField(env, thread, field, NULL);
    else JNI(env)->ExceptionClear(env);
}

INTERNALS(void, liftMemoryLimit)(JNIEnv *env, jclass type, jclass pointer) {
    jfieldID field = staticField(env, pointer, "maxPhysicalBytes", "J");
    if (field) JNI(env)->SetStaticLongField(env, pointer, field, 0);
}
