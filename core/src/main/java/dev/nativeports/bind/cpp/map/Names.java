package dev.nativeports.bind.cpp.map;

import dev.nativeports.bind.api.ShippedRuntime;
import dev.nativeports.bind.cpp.model.CppType;
import dev.nativeports.format.WordLists;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;

/** C++'s names in Java. One that Java has a use for gets an underscore behind. They are released interface. */
public final class Names {
    /** The package of the runtime's classes for C++, with its dot. */
    public static final String RUNTIME = ShippedRuntime.PACKAGE + ".cpp.";

    public static final String FUNCTIONS = "Functions";

    /** A fixed list, so that no name depends on the JDK that builds. */
    private static final Set<String> JAVA_LANG = WordLists.setOf("""
            AbstractMethodError Appendable ArithmeticException ArrayIndexOutOfBoundsException ArrayStoreException AssertionError
            AutoCloseable Boolean BootstrapMethodError Byte CharSequence Character Class ClassCastException ClassCircularityError
            ClassFormatError ClassLoader ClassNotFoundException ClassValue CloneNotSupportedException Cloneable Comparable Compiler
            Deprecated Double Enum EnumConstantNotPresentException Error Exception ExceptionInInitializerError Float
            FunctionalInterface IO IllegalAccessError IllegalAccessException IllegalArgumentException IllegalCallerException
            IllegalMonitorStateException IllegalStateException IllegalThreadStateException IncompatibleClassChangeError
            IndexOutOfBoundsException InheritableThreadLocal InstantiationError InstantiationException Integer InternalError
            InterruptedException Iterable LayerInstantiationException LinkageError Long MatchException Math Module ModuleLayer
            NegativeArraySizeException NoClassDefFoundError NoSuchFieldError NoSuchFieldException NoSuchMethodError
            NoSuchMethodException NullPointerException Number NumberFormatException Object OutOfMemoryError Override Package
            Process ProcessBuilder ProcessHandle Readable Record ReflectiveOperationException Runnable Runtime RuntimeException
            RuntimePermission SafeVarargs ScopedValue SecurityException SecurityManager Short StableValue StackOverflowError
            StackTraceElement StackWalker StrictMath String StringBuffer StringBuilder StringIndexOutOfBoundsException
            SuppressWarnings System Thread ThreadDeath ThreadGroup ThreadLocal Throwable TypeNotPresentException UnknownError
            UnsatisfiedLinkError UnsupportedClassVersionError UnsupportedOperationException VerifyError VirtualMachineError Void
            WrongThreadException Functions var record sealed permits yield""");

    private static final int LONGEST = 80;

    private final Set<String> roots;

    /** A variable or a class must not hide the first word of a package that generated code names. */
    public Names(String portPackage) {
        roots = Set.copyOf(List.of("java", "org", "nativeports", portPackage.replaceFirst("[.].*", "")));
    }

    public String type(String name) {
        String fitted = name.length() <= LONGEST ? name : name.substring(0, 32) + "_" + Keys.hex(Keys.of(name));
        return JAVA_LANG.contains(fitted) ? fitted + "_" : variable(fitted);
    }

    public String variable(String name) {
        return roots.contains(name) ? name + "_" : method(name);
    }

    /** The runtime's own names have a dollar sign. */
    public static String method(String name) {
        String plain = name.replaceAll("[^\\p{javaJavaIdentifierPart}]|[$]", "_");
        return SourceVersion.isKeyword(plain) ? plain + "_" : plain;
    }

    /** A template's name, and then an underscore before each argument. */
    public static String instance(String name, List<String> arguments) {
        return name + arguments.stream().map(argument -> "_" + words(argument)).collect(Collectors.joining());
    }

    /** A type as part of a name, such as {@code uint} or {@code vector_string}. */
    public static String words(String spelling) {
        String plain = spelling.replace("basic_string<wchar_t>", "wstring")
                .replaceAll("\\bbasic_(string(?:_view)?|[io]stream)<char>", "$1")
                .replaceAll("\\b(const|volatile|struct|class|enum)\\b|\\w*::", "")
                .replaceAll("\\blong long\\b", "long")
                .replaceAll("\\bunsigned (\\w+)", "u$1")
                .replaceAll("\\bunsigned\\b", "uint")
                .replace("signed char", "schar")
                .replace("long double", "ldouble")
                .replaceAll("\\b(\\d+)[UL]+\\b", "$1")
                .replace("-", "minus")
                .replace("*", " ptr ");
        return Arrays.stream(plain.split("\\W+", -1))
                .filter(word -> !word.isEmpty())
                .collect(Collectors.joining("_"));
    }

    /** The name that a class has where it is declared, with its template's arguments. */
    static String own(CppType type) {
        String spelling = type.spelling();
        int depth = 0;
        for (int i = spelling.length() - 1; i > 0; i--) {
            depth += spelling.charAt(i) == '>' ? 1 : spelling.charAt(i) == '<' ? -1 : 0;
            if (depth == 0 && spelling.charAt(i) == ':') {
                return spelling.substring(i + 1);
            }
        }
        return spelling;
    }

    public static String capitalised(String name) {
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    /** A Java type without its arguments. */
    public static String erased(String type) {
        return type.replaceAll("<.*>", "");
    }
}
