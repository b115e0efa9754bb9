/** The loader of native libraries, and the classes that generated bindings call. */
module nativeports {
    requires transitive org.bytedeco.javacpp;

    exports nativeports;
    exports nativeports.runtime;
    exports nativeports.runtime.v2;
    exports nativeports.runtime.v2.calls;
}
