/** The loader of native libraries, and the classes that generated bindings call. */
module nativeports {
    requires transitive org.bytedeco.javacpp;

    exports nativeports;
    exports nativeports.runtime;
    exports nativeports.runtime.internal;
    exports nativeports.runtime.internal.calls;
    exports nativeports.runtime.internal.cpp;
}
