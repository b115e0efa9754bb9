
// This may be the only code of ours that runs before a program asks JavaCPP for a struct's size. UnloadedStructs says why it must.
// Where JavaCPP's class loader does not see that class, or JavaCPP has no such table, nothing changes.
extern "C" JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM* vm, void* reserved) {
    jint version = nativeports_start_base(vm, reserved);
    JNIEnv* env;
    if (version == JNI_ERR || vm->GetEnv((void**)&env, JNI_VERSION_1_6) != JNI_OK || env->ExceptionCheck()) return version;
    jclass loader = env->FindClass("org/bytedeco/javacpp/Loader");
    jfieldID field = loader == NULL ? NULL : env->GetStaticFieldID(loader, "memberOffsets", "Ljava/util/WeakHashMap;");
    jclass table = field == NULL ? NULL : env->FindClass("{{table}}");
    jmethodID make = table == NULL ? NULL : env->GetMethodID(table, "<init>", "(Ljava/util/Map;)V");
    if (make != NULL && env->MonitorEnter(loader) == JNI_OK) {
        jobject made = env->NewObject(table, make, env->GetStaticObjectField(loader, field));
        if (made != NULL) env->SetStaticObjectField(loader, field, made);
        env->MonitorExit(loader);
    }
    env->ExceptionClear();
    return version;
}
