package first;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** The same calls with hand-written java.lang.foreign. */
public final class Foreign {
    private Foreign() {}

    public static void main(String[] arguments) throws Throwable {
        switch (arguments[0]) {
            case "number" ->
                System.out.println((long)
                        find("libcrypto.so.3", "OpenSSL_version_num", FunctionDescriptor.of(ValueLayout.JAVA_LONG))
                                .invokeExact());
            case "text", "lastText" -> {
                MethodHandle version = find(
                        "libcrypto.so.3",
                        "OpenSSL_version",
                        FunctionDescriptor.of(ValueLayout.ADDRESS, ValueLayout.JAVA_INT));
                System.out.println(((MemorySegment) version.invokeExact(0))
                        .reinterpret(Integer.MAX_VALUE)
                        .getString(0));
            }
            case "smallText" -> {
                MethodHandle version = find("libz.so.1", "zlibVersion", FunctionDescriptor.of(ValueLayout.ADDRESS));
                System.out.println(((MemorySegment) version.invokeExact())
                        .reinterpret(Integer.MAX_VALUE)
                        .getString(0));
            }
            default ->
                System.out.println((long) find(
                                "libz.so.1",
                                "compressBound",
                                FunctionDescriptor.of(ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG))
                        .invokeExact(1L));
        }
    }

    private static MethodHandle find(String library, String name, FunctionDescriptor type) {
        return Linker.nativeLinker()
                .downcallHandle(
                        SymbolLookup.libraryLookup(library, Arena.global()).findOrThrow(name), type);
    }
}
